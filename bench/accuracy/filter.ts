import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { FilterExample } from '../../dist/graph/examples.js';
import type { FilterGraphs } from '../../dist/graph/filter/network.js';
import { scoreFilter, trainFilter } from '../../dist/graph/filter/train.js';
import { readPage } from '../../dist/page/read.js';
import type { Measurement } from '../main.js';
import { readKey } from '../support/extraction.js';
import { cpuSeconds, printFigure } from '../timing.js';

const ABLATION: Readonly<Record<FilterGraphs, string>> = {
  none: 'No graph',
  structure: 'Structure only',
  meaning: 'Meaning only',
  both: 'Both graphs',
};

/** Trains on WebKB's training and validation pages, and labels its test pages. `--ablation` leaves out each graph. */
const measure: Measurement = async (dataFolder, flags) => {
  const folder = join(dataFolder as string, 'webkb');
  const pages = readKey<{ file: string; label: string; split: string }>(folder, 'labels.jsonl').map(
    ({ file, label, split }): FilterExample & { isTest: boolean } => {
      const path = join(folder, file);
      const url = pathToFileURL(path).href;
      return {
        source: file,
        label,
        isTest: split === 'test',
        load: () => readPage({ url, body: readFileSync(path), contentType: null }),
      };
    },
  );
  const [training, test] = [pages.filter(({ isTest }) => !isTest), pages.filter(({ isTest }) => isTest)];
  for (const graphs of flags.includes('--ablation') ? (Object.keys(ABLATION) as FilterGraphs[]) : ['both' as const]) {
    const seconds = await cpuSeconds(async () => {
      const { filter } = await trainFilter(training, { graphs });
      const { overall, f1 } = await scoreFilter(filter, test);
      const scores = Object.values(f1);
      printFigure(`${ABLATION[graphs]}: accuracy`, overall, `(${test.length} pages)`);
      printFigure(`${ABLATION[graphs]}: mean F1 of the labels`, scores.reduce((a, b) => a + b) / scores.length);
      for (const { source, label, load } of flags.includes('--errors') ? test : []) {
        const answer = filter.classify(await load());
        if (answer.label !== label) console.log('wrong ', source, label, JSON.stringify(answer));
      }
    });
    printFigure(`${ABLATION[graphs]}: training and testing`, seconds, 'CPU-seconds');
  }
};

export default measure;
