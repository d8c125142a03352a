import { seededRandom } from '../../dist/domain/random.js';
import { Page } from '../../dist/page/page.js';
import { compileRule } from '../../dist/rules/apply.js';
import { learnRule } from '../../dist/rules/learn/learn.js';
import type { Measurement } from '../main.js';
import { directoryPage } from '../support/directory-pages.js';
import { type TemplatePage, templateSites } from '../support/templates.js';
import { bestCpuSeconds, printFigure } from '../timing.js';

type SitePage = Pick<TemplatePage, 'url' | 'body' | 'contentType' | 'marks'>;

const GENERATED_PAGES = 1_500;
const ROUNDS = 5;

function generatedSites(): [string, SitePage[]][] {
  const site = (marked: 'subject' | 'entry', rowCount: number): SitePage[] => {
    const random = seededRandom(1);
    return Array.from({ length: GENERATED_PAGES }, (_, at) => {
      const page = directoryPage(random, rowCount);
      const marks = Object.entries(page[marked]).map(([key, value]) => ({ key, value }));
      return { url: `http://site.example/${at}.html`, body: Buffer.from(page.html), contentType: null, marks };
    });
  };
  return [
    ['one record a page', site('subject', 8)],
    ['a table of 50 records', site('entry', 50)],
  ];
}

/** The CPU that parsing and applying a rule take, as a multiple of parsing alone. */
const measure: Measurement = async (dataFolder) => {
  for (const [site, pages] of dataFolder === null ? generatedSites() : templateSites(dataFolder)) {
    // Decoded beforehand, so that only parsing is in the base line.
    const sources = pages.map(({ url, body }) => ({ url, html: Buffer.from(body).toString() }));
    const read = compileRule(
      learnRule(site, [{ page: new Page(sources[0].url, sources[0].html), marks: pages[0].marks }]),
    );
    let records = 0;
    const { parsing, applying } = await bestCpuSeconds(
      {
        parsing: () => {
          for (const { url, html } of sources) new Page(url, html);
        },
        applying: () => {
          for (const { url, html } of sources) records += read(new Page(url, html)).records.length;
        },
      },
      ROUNDS,
    );
    const pace = `${Math.round(pages.length / applying)} pages per CPU-second, ${records / ROUNDS} records`;
    printFigure(site, applying / parsing, `× parsing (${pace})`);
  }
};

export default measure;
