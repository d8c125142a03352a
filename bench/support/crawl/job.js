// One measured job in a fresh process, so that each starts as cold as the others and has its own peak memory.
// Plain JavaScript, as the TypeScript loader's thread would count towards that memory. Types: harness.ts.
import { statSync } from 'node:fs';
import { join } from 'node:path';

/** Loads what the job needs, and returns the part to measure, which counts the pages that it handled. */
async function prepare(job, folder) {
  if (job.kind === 'cheerio') {
    process.env.CRAWLEE_STORAGE_DIR = join(folder, 'storage');
    const { CheerioCrawler, LogLevel, log } = await import('@crawlee/cheerio');
    log.setLevel(LogLevel.ERROR);
    const urls = (await (await fetch(job.sitemapUrl)).text()).split('\n');
    const crawler = new CheerioCrawler({ requestHandler: ({ $ }) => void $('title').text() });
    return async () => (await crawler.run(urls)).requestsFinished;
  }
  const { openWorkspace } = await import('../../../dist/gazetteer/workspace.js');
  // Saved pages link to real hosts, which the allow list keeps out.
  const loopback = { allow: ['127.0.0.1'], allowPrivate: true, delay: 0, maxPages: 1e8 };
  const workspace = await openWorkspace({ db: join(folder, 'bench.sqlite'), threads: job.threads, ...loopback });
  if (job.kind === 'ingest') {
    const { ingest } = await import('../../../dist/pipeline/ingest.js');
    return async () => (await ingest(workspace, [job.folder])).pages.relevant;
  }
  const { withRun } = await import('../../../dist/pipeline/run.js');
  const { crawlSite } = await import('../../../dist/pipeline/crawl.js');
  await import('../../../dist/crawler/crawl-loop.js');
  return async () =>
    (await withRun(workspace, { kind: 'maintenance', label: 'bench' }, (run) => crawlSite(run, job.sitemapUrl))).pages
      .relevant;
}

const folder = process.argv[3];
const work = await prepare(JSON.parse(process.argv[2]), folder);
const databaseBytes = () => statSync(join(folder, 'bench.sqlite')).size;
const [bytesBefore, startedAt] = [databaseBytes(), performance.now()];
const loopBefore = performance.eventLoopUtilization();
const cpuBefore = process.cpuUsage();
const pages = await work();
const { user, system } = process.cpuUsage(cpuBefore);
const cost = {
  pages,
  cpuSeconds: (user + system) / 1e6,
  wallSeconds: (performance.now() - startedAt) / 1000,
  mainThreadSeconds: performance.eventLoopUtilization(loopBefore).active / 1000,
  peakMegabytes: process.resourceUsage().maxRSS / 1024,
  storedBytes: databaseBytes() - bytesBefore,
};
process.send?.(cost, () => process.exit());
