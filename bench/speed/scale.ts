import type { Measurement } from '../main.js';
import { flaggedNumber, withHarness } from '../support/crawl/harness.js';
import { printFigure } from '../timing.js';

/** Each thread has its own memory, so their number is fixed here. */
const THREADS = 2;

/** Whether a crawl ten times as large keeps its rate and its memory. */
const measure: Measurement = (dataFolder, flags) =>
  withHarness(dataFolder, async (harness) => {
    const largest = flaggedNumber(flags, 'pages', 50_000);
    const rates: { wall: number; cpu: number }[] = [];
    for (const pages of [Math.round(largest / 10), largest]) {
      const cost = await harness.measure(
        { kind: 'crawl', sitemapUrl: harness.sitemapUrl(pages), threads: THREADS },
        pages,
      );
      rates.push({ wall: pages / cost.wallSeconds, cpu: pages / cost.cpuSeconds });
      printFigure(`${pages} pages: rate`, pages / cost.wallSeconds, 'pages a second');
      printFigure(`${pages} pages: rate by CPU time`, pages / cost.cpuSeconds, 'pages per CPU-second');
      printFigure(`${pages} pages: peak memory`, cost.peakMegabytes, 'MB');
    }
    printFigure('The large crawl against the small one', rates[1].wall / rates[0].wall, '×');
    printFigure('The same by CPU time', rates[1].cpu / rates[0].cpu, '×');
  });

export default measure;
