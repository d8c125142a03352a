import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readTogether } from '../../dist/graph/reader/agreement.js';
import { type Reading, readingOf } from '../../dist/graph/reader/reader.js';
import { trainReader } from '../../dist/graph/reader/train.js';
import type { Page } from '../../dist/page/page.js';
import { readPage } from '../../dist/page/read.js';
import type { Measurement } from '../main.js';
import { readKey } from '../support/extraction.js';
import { printFigure } from '../timing.js';

interface KeyedPage {
  file: string;
  vertical: string;
  site: string;
  fields: Record<string, string[]>;
}

const bare = (value: string): string => value.replace(/\s+/g, ' ').replace(/^[ :：]+|[ :：]+$/g, '');

/** Over the fields that the key has. A wrong answer is also a missed one. */
function f1Of(pages: readonly KeyedPage[], readings: readonly Reading[], listsErrors: boolean): number {
  let [right, answered, asked] = [0, 0, 0];
  for (const [at, { file, fields }] of pages.entries()) {
    for (const [key, values] of Object.entries(fields)) {
      const answer = readings[at].get(key)?.text;
      asked++;
      if (answer !== undefined) answered++;
      if (answer !== undefined && values.map(bare).includes(bare(answer))) right++;
      else if (listsErrors) console.log('wrong ', file, key, JSON.stringify(answer), JSON.stringify(values));
    }
  }
  return (2 * right) / (answered + asked);
}

/** Reads each site with a reader trained on the other sites of its kind. `--ablation` also does it without edges. */
const measure: Measurement = async (dataFolder, flags) => {
  const folder = join(dataFolder as string, 'templates');
  const pages = readKey<KeyedPage>(folder, 'truth.jsonl').map((page) => {
    const path = join(folder, page.file);
    const load = (): Page => readPage({ url: pathToFileURL(path).href, body: readFileSync(path), contentType: null });
    return { ...page, source: page.file, load };
  });
  for (const usesEdges of flags.includes('--ablation') ? [true, false] : [true]) {
    const variant = usesEdges ? '' : ', no edges';
    const figures = { together: [] as number[], alone: [] as number[] };
    for (const site of new Set(pages.map((page) => page.site))) {
      const own = pages.filter((page) => page.site === site);
      const others = pages.filter((page) => page.site !== site && page.vertical === own[0].vertical);
      if (others.length === 0) continue;
      const { reader } = await trainReader(others, { usesEdges });
      const options = own.map(({ load }) => reader.optionsIn(load()));
      const f1 = f1Of(own, readTogether(options), flags.includes('--errors'));
      figures.together.push(f1);
      figures.alone.push(f1Of(own, options.map(readingOf), false));
      printFigure(`${site}${variant}: F1`, f1);
    }
    for (const [way, scores] of Object.entries(figures)) {
      printFigure(`Mean F1, pages read ${way}${variant}`, scores.reduce((a, b) => a + b) / scores.length);
    }
  }
};

export default measure;
