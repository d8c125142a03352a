import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { seededRandom, shuffleInPlace } from '../../dist/domain/random.js';
import { readPage } from '../../dist/page/read.js';
import { compileRule } from '../../dist/rules/apply.js';
import { learnRule } from '../../dist/rules/learn/learn.js';
import type { Measurement } from '../main.js';
import { printFigure } from '../timing.js';

interface KeyedPage {
  file: string;
  site: string;
  fields: Record<string, string[]>;
}

const SAMPLES_PER_SITE = 20;

const tidy = (value: string): string => value.replace(/\s+/g, ' ').replace(/^[ :：]+|[ :：]+$/g, '');

/** Learns each site's rule from one page, and reads the site's other pages with it. */
const measure: Measurement = (dataFolder, flags) => {
  const folder = join(dataFolder as string, 'templates');
  const keyed: KeyedPage[] = readFileSync(join(folder, 'truth.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const means: number[] = [];
  for (const site of new Set(keyed.map((page) => page.site))) {
    const pages = keyed
      .filter((page) => page.site === site)
      .map(({ file, fields }) => {
        const path = join(folder, file);
        return {
          file,
          fields,
          page: readPage({ url: pathToFileURL(path).href, body: readFileSync(path), contentType: null }),
        };
      });
    const shares = shuffleInPlace([...pages], seededRandom(1))
      .slice(0, SAMPLES_PER_SITE)
      .map((sample) => {
        const marks = Object.entries(sample.fields).map(([key, [value]]) => ({ key, value: tidy(value) }));
        const rule = learnRule(site, [{ page: sample.page, marks }]);
        const read = compileRule(rule);
        const verdicts = pages
          .filter((other) => other !== sample)
          .flatMap(({ file, fields, page }) => {
            const { records, fit } = read(page);
            return rule.fields.flatMap(({ key }, at) => {
              const text = records[0]?.fields[at]?.text ?? null;
              const isRight = fields[key] ? fields[key].map(tidy).includes(text ?? '') : text === null;
              if (!isRight && flags.includes('--errors'))
                console.log(sample.file, file, key, fit.toFixed(2), text, fields[key]);
              return [isRight];
            });
          });
        return verdicts.filter(Boolean).length / verdicts.length;
      });
    means.push(shares.reduce((sum, share) => sum + share) / shares.length);
    printFigure(`${site}: right values`, means[means.length - 1], `(worst sample ${Math.min(...shares).toFixed(3)})`);
  }
  printFigure('mean of the sites', means.reduce((sum, mean) => sum + mean) / means.length);
  printFigure('worst site', Math.min(...means));
};

export default measure;
