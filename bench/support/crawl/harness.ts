import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openWorkspace } from '../../../dist/gazetteer/workspace.js';

export type Job =
  | { kind: 'cheerio'; sitemapUrl: string }
  | { kind: 'crawl'; sitemapUrl: string; threads?: number }
  | { kind: 'ingest'; folder: string; threads: number };

export interface Cost {
  pages: number;
  cpuSeconds: number;
  wallSeconds: number;
  /** How long the thread that owns the database was busy. */
  mainThreadSeconds: number;
  peakMegabytes: number;
  storedBytes: number;
}

export interface Harness {
  /** A scratch folder. */
  folder: string;
  /** Lists this many distinct pages on eight loopback hosts. */
  sitemapUrl(pages: number): string;
  /** Runs a job on a fresh starter gazetteer. @throws unless it handled exactly `pages` pages */
  measure(job: Job, pages: number): Promise<Cost>;
}

/** The number after a flag such as `--pages=500`. */
export function flaggedNumber(flags: string[], name: string, initial: number): number {
  return Number(flags.find((flag) => flag.startsWith(`--${name}=`))?.split('=')[1] ?? initial);
}

export async function withHarness(dataFolder: string | null, use: (harness: Harness) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'toposcout-bench-'));
  const server = start('server.ts', dataFolder === null ? [] : [dataFolder]);
  try {
    const origin = await firstMessage<string>(server);
    const starter = join(folder, 'starter.sqlite');
    (await openWorkspace({ db: starter })).db.close();
    await use({
      folder,
      sitemapUrl: (pages) => `${origin}/sitemap/${pages}`,
      async measure(job, pages) {
        const jobFolder = mkdtempSync(join(folder, 'job-'));
        copyFileSync(starter, join(jobFolder, 'bench.sqlite'));
        const child = start('job.js', [JSON.stringify(job), jobFolder]);
        const [cost] = await Promise.all([firstMessage<Cost>(child), once(child, 'exit')]);
        rmSync(jobFolder, { recursive: true });
        if (cost.pages !== pages) throw new Error(`The ${job.kind} job handled ${cost.pages} of ${pages} pages.`);
        return cost;
      },
    });
  } finally {
    server.kill();
    rmSync(folder, { recursive: true, force: true });
  }
}

function start(file: string, words: string[]): ChildProcess {
  const execArgv = file.endsWith('.ts') ? process.execArgv : [];
  return fork(new URL(file, import.meta.url), words, { execArgv, env: { ...process.env, no_proxy: '127.0.0.1' } });
}

function firstMessage<Message>(child: ChildProcess): Promise<Message> {
  return new Promise((resolve, reject) => {
    child.once('message', (message) => resolve(message as Message));
    child.once('exit', (code) => reject(new Error(`A benchmark process ended with code ${code}.`)));
  });
}
