import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Measurement } from '../main.js';
import { type Cost, flaggedNumber, withHarness } from '../support/crawl/harness.js';
import { pageSource } from '../support/crawl/pages.js';
import { printFigure } from '../timing.js';

/**
 * `ingest` on one thread and on two, by the clock: it needs two idle cores. Each runs twice, in the order 1, 2, 2, 1, so
 * that a drift in the machine's speed falls on both alike.
 */
const measure: Measurement = (dataFolder, flags) =>
  withHarness(dataFolder, async (harness) => {
    const pages = flaggedNumber(flags, 'pages', 20_000);
    const folder = join(harness.folder, 'pages');
    const pageOf = pageSource(dataFolder);
    mkdirSync(folder);
    for (let n = 0; n < pages; n++) writeFileSync(join(folder, `${n}.html`), pageOf(n));
    const costs: Cost[][] = [[], [], []];
    for (const threads of [1, 2, 2, 1])
      costs[threads].push(await harness.measure({ kind: 'ingest', folder, threads }, pages));
    const millisAPage = (threads: number, of: keyof Cost): number =>
      (1000 * costs[threads].reduce((sum, cost) => sum + cost[of], 0)) / (pages * costs[threads].length);
    printFigure('ingest, one thread', 1000 / millisAPage(1, 'wallSeconds'), 'pages a second');
    printFigure('ingest, two threads', 1000 / millisAPage(2, 'wallSeconds'), 'pages a second');
    printFigure('Two threads against one', millisAPage(1, 'wallSeconds') / millisAPage(2, 'wallSeconds'), '×');
    printFigure('CPU time, one thread', millisAPage(1, 'cpuSeconds'), 'ms a page');
    printFigure('CPU time, two threads', millisAPage(2, 'cpuSeconds'), 'ms a page');
    printFigure("With two, the writer's thread is busy for", millisAPage(2, 'mainThreadSeconds'), 'ms a page');
    printFigure('With two, peak memory', Math.max(...costs[2].map((cost) => cost.peakMegabytes)), 'MB');
  });

export default measure;
