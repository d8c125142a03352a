import { seededRandom, shuffleInPlace } from '../../dist/domain/random.js';
import { readPage } from '../../dist/page/read.js';
import { compileRule } from '../../dist/rules/apply.js';
import { learnRule } from '../../dist/rules/learn/learn.js';
import type { Measurement } from '../main.js';
import { templateSites } from '../support/templates.js';
import { printFigure } from '../timing.js';

const SAMPLES_PER_SITE = 20;

const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** Learns each site's rule from one page at a time, and reads the site's other pages with it. */
const measure: Measurement = (dataFolder, flags) => {
  const means: number[] = [];
  const misses = { wrong: 0, empty: 0 };
  for (const [site, keyed] of templateSites(dataFolder as string)) {
    const pages = keyed.map((page) => ({ ...page, page: readPage(page) }));
    const samples = shuffleInPlace([...pages], seededRandom(1)).slice(0, SAMPLES_PER_SITE);
    const shares = samples.map((sample) => {
      const rule = learnRule(site, [sample]);
      const read = compileRule(rule);
      const verdicts = pages.flatMap(({ file, values, page }) => {
        if (page === sample.page) return [];
        const [record] = read(page).records;
        return rule.fields.map(({ key }, at) => {
          const text = record?.fields[at]?.text ?? null;
          if (text === null ? values[key] === undefined : values[key]?.includes(text)) return 1;
          misses[text === null ? 'empty' : 'wrong']++;
          if (flags.includes('--errors')) console.log(sample.file, file, key, JSON.stringify([text, values[key]]));
          return 0;
        });
      });
      return meanOf(verdicts);
    });
    means.push(meanOf(shares));
    printFigure(`${site}: right values`, meanOf(shares), `(worst sample ${Math.min(...shares).toFixed(3)})`);
  }
  printFigure('mean of the sites', meanOf(means));
  printFigure('worst site', Math.min(...means));
  printFigure(
    'share of the misses that are null, not a wrong value',
    misses.empty / Math.max(1, misses.empty + misses.wrong),
  );
};

export default measure;
