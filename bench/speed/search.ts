import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { updateSearchIndex } from '../../dist/archive/search/indexer.js';
import { searchArchive } from '../../dist/archive/search/search.js';
import { archivePage, packPage } from '../../dist/archive/store.js';
import { type Database, openDatabase } from '../../dist/db/database.js';
import { pick, type Random, seededRandom } from '../../dist/domain/random.js';
import type { Measurement } from '../main.js';
import { directoryPage, stemOf } from '../support/directory-pages.js';
import { cpuSeconds, percentile, printFigure } from '../timing.js';

const PAGES = 50_000;
const ROWS_PER_PAGE = 8;
const QUERIES_PER_KIND = 60;

function queryKinds(random: Random): Record<string, () => string> {
  const stem = (): string => stemOf(random);
  const common = (): string => pick(['南京', '酒店', '公里', '社区', '地名录'], random);
  return {
    'a name': stem,
    'a word on most pages': common,
    'one character': () => stem()[0],
    'a phrase': () => `"${stem()}酒店"`,
    'a label and a name': () => `${pick(['地址', '位置', '名称', '周边', 'table'], random)}:${stem()}`,
    AND: () => `${stem()} ${pick([stem, common], random)()}`,
    OR: () => `${stem()} OR ${stem()} OR ${stem()}`,
    NOT: () => `${stem()} NOT 地址:南京`,
  };
}

function fillArchive(db: Database, count: number): void {
  const random = seededRandom(1);
  db.write(() => {
    for (let page = 0; page < count; page++) {
      const { html, subject } = directoryPage(random, ROWS_PER_PAGE);
      const url = `http://site${page % 50}.example/place/${page}.html`;
      const fetched = { url, body: Buffer.from(html), contentType: null, fetchedAt: '2025-01-01T00:00:00.000Z' };
      archivePage(db, packPage(fetched, subject.name, null));
    }
  });
}

/** Searches a generated archive. `--pages=N` sets its size. */
const measure: Measurement = async (_dataFolder, flags) => {
  const count = Number(flags.find((flag) => flag.startsWith('--pages='))?.split('=')[1] ?? PAGES);
  const folder = mkdtempSync(join(tmpdir(), 'toposcout-bench-'));
  const db = openDatabase(join(folder, 'search.sqlite'));
  try {
    fillArchive(db, count);
    printFigure(
      `indexing ${count} pages`,
      count / (await cpuSeconds(() => updateSearchIndex(db))),
      'pages per CPU-second',
    );
    printFigure('passages', db.sql<number>('SELECT count(*) FROM passages').pluck().get() ?? 0);
    printFigure('database', statSync(db.path).size / 2 ** 20, 'MB');
    const all = { cpu: [] as number[], wall: [] as number[] };
    for (const [kind, nextQuery] of Object.entries(queryKinds(seededRandom(2)))) {
      let hits = 0;
      for (let run = 0; run < QUERIES_PER_KIND; run++) {
        const query = nextQuery();
        const startedAt = performance.now();
        all.cpu.push(1000 * (await cpuSeconds(() => (hits += searchArchive(db, query).total))));
        all.wall.push(performance.now() - startedAt);
      }
      const unit = `ms of CPU (${Math.round(hits / QUERIES_PER_KIND)} hits ranked on average)`;
      printFigure(`${kind}: p95`, percentile(all.cpu.slice(-QUERIES_PER_KIND), 0.95), unit);
    }
    printFigure('all searches: median', percentile(all.wall, 0.5), 'ms');
    printFigure('all searches: p95', percentile(all.wall, 0.95), 'ms');
    printFigure('all searches: p95 of CPU time', percentile(all.cpu, 0.95), 'ms');
  } finally {
    db.close();
    rmSync(folder, { recursive: true });
  }
};

export default measure;
