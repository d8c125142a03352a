import type { Measurement } from '../main.js';
import { flaggedNumber, withHarness } from '../support/crawl/harness.js';
import { printFigure } from '../timing.js';

/** The whole pipeline beside a stock CheerioCrawler that only fetches and parses the same pages. */
const measure: Measurement = (dataFolder, flags) =>
  withHarness(dataFolder, async (harness) => {
    const pages = flaggedNumber(flags, 'pages', 3_000);
    const sitemapUrl = harness.sitemapUrl(pages);
    const stock = await harness.measure({ kind: 'cheerio', sitemapUrl }, pages);
    const ours = await harness.measure({ kind: 'crawl', sitemapUrl }, pages);
    printFigure('CheerioCrawler: fetch and parse', pages / stock.cpuSeconds, 'pages per CPU-second');
    printFigure('toposcout: fetch, analyse, archive, store', pages / ours.cpuSeconds, 'pages per CPU-second');
    printFigure('toposcout against CheerioCrawler', stock.cpuSeconds / ours.cpuSeconds, '×');
    printFigure("The writer's thread is busy for", (ours.mainThreadSeconds / pages) * 1000, 'ms a page');
    printFigure('The database grows by', ours.storedBytes / pages / 1024, 'kB a page');
  });

export default measure;
