import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createProfiler } from '../../dist/datasets/profiler.js';
import { EMPTY_GAZETTEER } from '../../dist/domain/gazetteer-view.js';
import type { Page } from '../../dist/page/page.js';
import { readPage } from '../../dist/page/read.js';
import type { Measurement } from '../main.js';
import { readKey } from '../support/extraction.js';
import { Tally } from '../support/tally.js';
import { printFigure } from '../timing.js';

interface LabelledPage {
  file: string;
  url: string | null;
  label: 'dataset' | 'other' | 'borderline';
}

const PROFILE_FIELDS = [
  'summary',
  'keywords',
  'publisher',
  'publishedAt',
  'thumbnail',
  'licence',
  'downloads',
] as const;

function pageAt(path: string, url: string | null, edit = (html: string): string => html): Page {
  const body = Buffer.from(edit(readFileSync(path, 'latin1')), 'latin1');
  return readPage({ url: url || 'http://example.org/page', body, contentType: null });
}

function withoutMarkup(html: string): string {
  return html.replace(/ld\+json/gi, 'none').replace(/\b(?:itemtype|typeof)=|(?<=["'])dc(?:terms)?\.type/gi, 'none=');
}

/** Tells data sets from other pages with no training: as they are, and with their markup taken away. */
const measure: Measurement = (dataFolder, flags) => {
  const folder = join(dataFolder as string, 'datasets');
  const profiler = createProfiler({ lexicons: null, taggerModel: null }, EMPTY_GAZETTEER);
  const labelled = readKey<LabelledPage>(folder, 'labels.jsonl').filter(({ label }) => label !== 'borderline');
  const judge = { matches: (): boolean => true, excuses: (): boolean => false };
  const trials: [string, (page: LabelledPage) => Page][] = [
    ['Data sets', ({ file, url }) => pageAt(join(folder, file), url)],
    ['Without their addresses', ({ file }) => pageAt(join(folder, file), null)],
    ['Without markup', ({ file, url }) => pageAt(join(folder, file), url, withoutMarkup)],
  ];
  for (const [name, pageOf] of trials) {
    const tally = new Tally<string, { optional?: boolean; why: string }>(name, judge, flags.includes('--errors'));
    for (const page of labelled) {
      const { isDataset, why } = profiler.examine(pageOf(page));
      tally.add(page.file, isDataset ? [why] : [], page.label === 'dataset' ? [{ why }] : []);
    }
    tally.print();
  }

  const profiles = labelled.flatMap(
    (page) => (page.label === 'dataset' && profiler.examine(trials[0][1](page)).profile) || [],
  );
  for (const field of PROFILE_FIELDS) {
    printFigure(
      `Profiles with ${field}`,
      profiles.filter((profile) => profile[field]?.length).length / profiles.length,
    );
  }

  const others = readKey<LabelledPage>(dataFolder as string, 'pages.jsonl');
  const taken = others.filter(
    ({ file, url }) => profiler.examine(pageAt(join(dataFolder as string, 'pages', file), url)).isDataset,
  );
  if (flags.includes('--errors')) for (const { file } of taken) console.log('wrong ', file);
  printFigure(
    'Share of general Chinese pages taken for data sets',
    taken.length / others.length,
    `(of ${others.length})`,
  );
};

export default measure;
