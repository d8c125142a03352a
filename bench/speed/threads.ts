import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Measurement } from '../main.js';
import { flaggedNumber, withHarness } from '../support/crawl/harness.js';
import { pageSource } from '../support/crawl/pages.js';
import { printFigure } from '../timing.js';

/** `ingest` on one thread and on two, by the clock: it needs two idle cores. */
const measure: Measurement = (dataFolder, flags) =>
  withHarness(dataFolder, async (harness) => {
    const pages = flaggedNumber(flags, 'pages', 5_000);
    const folder = join(harness.folder, 'pages');
    const pageOf = pageSource(dataFolder);
    mkdirSync(folder);
    for (let n = 0; n < pages; n++) writeFileSync(join(folder, `${n}.html`), pageOf(n));
    const one = await harness.measure({ kind: 'ingest', folder, threads: 1 }, pages);
    const two = await harness.measure({ kind: 'ingest', folder, threads: 2 }, pages);
    printFigure('ingest, one thread', pages / one.wallSeconds, 'pages a second');
    printFigure('ingest, two threads', pages / two.wallSeconds, 'pages a second');
    printFigure('Two threads against one', one.wallSeconds / two.wallSeconds, '×');
    printFigure('CPU time, one thread', (one.cpuSeconds / pages) * 1000, 'ms a page');
    printFigure('CPU time, two threads', (two.cpuSeconds / pages) * 1000, 'ms a page');
    printFigure("With two, the writer's thread is busy for", (two.mainThreadSeconds / pages) * 1000, 'ms a page');
  });

export default measure;
