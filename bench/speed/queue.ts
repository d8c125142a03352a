import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { archivePage, packPage } from '../../dist/archive/store.js';
import type { Candidate } from '../../dist/domain/candidate.js';
import type { Claim } from '../../dist/domain/claim.js';
import { pick, type Random, seededRandom } from '../../dist/domain/random.js';
import { applyBatch } from '../../dist/gazetteer/history/batches.js';
import { openWorkspace, type Workspace } from '../../dist/gazetteer/workspace.js';
import { addClaims } from '../../dist/review/claims.js';
import { settleCandidates } from '../../dist/review/settle.js';
import { startServer } from '../../dist/server/server.js';
import type { Measurement } from '../main.js';
import { cpuSeconds, percentile, printFigure } from '../timing.js';

const PLACES = 1_000_000;
const CANDIDATES = 100_000;
const CANDIDATES_A_PAGE = 20;
const [SITES, RUNS] = [200, 20];
const ROUNDS = 100;
const CHARACTERS = [
  ...'张王李刘陈杨黄赵周吴大小新老高长青白红金石沙田林花柳松梅竹龙马牛羊安平兴和永福泉井坝湾沟岭坪塘营堡',
];
const ENDINGS = ['村', '庄', '小区', '路', '小学', '宾馆', '桥', '水库'];

interface County {
  id: number;
  name: string;
  lon: number;
  lat: number;
}

/** The requests of a reviewer at work, over HTTP. With `--db=PATH`, the generated database is kept and used again. */
const measure: Measurement = async (_, flags) => {
  const folder = mkdtempSync(join(tmpdir(), 'toposcout-bench-'));
  const db = flags.find((flag) => flag.startsWith('--db='))?.slice('--db='.length) ?? join(folder, 'bench.sqlite');
  const isFilled = existsSync(db);
  const workspace = await openWorkspace({ db, port: 0 });
  try {
    const counties = workspace.db.sql<County>("SELECT * FROM places WHERE level = 'county' AND lon IS NOT NULL").all();
    if (!isFilled) fill(workspace, counties, seededRandom(1));
    for (const table of ['places', 'candidates']) {
      printFigure(table, workspace.db.sql<number>(`SELECT count(*) FROM ${table}`).pluck().get() ?? 0);
    }
    const server = await startServer(workspace);
    await review(server.url, counties, seededRandom(2)).finally(server.close);
  } finally {
    workspace.db.close();
    rmSync(folder, { recursive: true, force: true });
  }
};
export default measure;

async function review(origin: string, counties: readonly County[], random: Random): Promise<void> {
  const timings = new Map<string, { clock: number; cpu: number }[]>();
  async function timed<Reply>(label: string, path: string, body?: object): Promise<Reply> {
    const init = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    const started = performance.now();
    let text = '';
    const seconds = await cpuSeconds(async () => {
      const response = await fetch(origin + path, init);
      text = await response.text();
      if (!response.ok) throw new Error(`${path}: ${text}`);
    });
    timings.set(label, [...(timings.get(label) ?? []), { clock: performance.now() - started, cpu: seconds * 1_000 }]);
    return JSON.parse(text);
  }
  const below = (count: number): number => Math.floor(random() * count);
  const list = (label: string, query: string): Promise<{ items: Candidate[] }> =>
    timed(label, `/api/candidates?${query}`);
  const decisionsOn = (candidates: readonly Candidate[], action: string): object => ({
    decisions: candidates.map(({ id, revision }) => ({ id, revision, action })),
  });

  for (let round = 0; round < ROUNDS; round++) {
    await list('first page', '');
    await list('page by region', `withinId=${pick(counties, random).id}`);
    await list('page by site', `site=site${below(SITES)}.com`);
    await list('page by run, type and confidence', `runId=${1 + below(RUNS)}&type=settlement&minConfidence=0.5`);
    await list('page by search', `search=${pick(CHARACTERS, random)}${pick(CHARACTERS, random)}`);
    await timed('counts', '/api/queue/counts');
    const [one, other, ...rest] = (await list('any page', `offset=${below(CANDIDATES * 0.9)}`)).items;
    const { lon, lat } = one.location ?? counties[0];
    await timed('map labels', `/api/map/places?bbox=${[lon - 0.1, lat - 0.1, lon + 0.1, lat + 0.1]}`);
    const seen = await timed<Candidate>('one candidate', `/api/candidates/${one.id}`);
    for (const [label, body] of [
      ['accept', decisionsOn([seen], 'accept')],
      ['reject', decisionsOn([other], 'reject')],
      ['reject 20 at once', decisionsOn(rest.slice(0, 20), 'reject')],
    ] as const) {
      await timed(label, '/api/decisions', body);
      await timed(`undo: ${label}`, '/api/decisions/undo', {});
    }
  }
  for (const [label, measured] of timings) {
    const [clock, cpu] = (['clock', 'cpu'] as const).map((key) =>
      percentile(
        measured.map((one) => one[key]),
        0.95,
      ),
    );
    printFigure(`${label}, p95`, clock, `ms (${cpu.toFixed(1)} ms of CPU)`);
  }
}

function fill(workspace: Workspace, counties: readonly County[], random: Random): void {
  const { db, gazetteer } = workspace;
  const newName = (length: number): string =>
    Array.from({ length }, () => pick(CHARACTERS, random)).join('') + pick(ENDINGS, random);
  const pointIn = ({ lon, lat }: County): { lon: number; lat: number } => ({
    lon: lon + (random() - 0.5) * 0.3,
    lat: lat + (random() - 0.5) * 0.3,
  });

  applyBatch(db, { kind: 'import', actor: 'bench', reason: 'Generated places' }, (editor) => {
    const given = { radiusMetres: 100, method: 'given', trust: 'user' } as const;
    const unknown = { source: null, licence: null, written: null, geometry: null };
    for (let count = 0; count < PLACES; count++) {
      const county = counties[Math.floor((count * counties.length) / PLACES)];
      const location = { ...pointIn(county), ...given, ...unknown };
      editor.create({ name: newName(2), type: 'settlement', parentId: county.id, trust: 'user', location });
    }
  });
  settleCandidates(workspace);

  /** A name with a relation, and for half of them a coordinate. Longer than the places' names, so that it is new. */
  const claimsAbout = (county: County): Claim[] => {
    const place = newName(3);
    const about = { placeId: null, parentId: county.id, ambiguousIds: [] };
    const evidence = {
      sentence: `${place}位于${county.name}以东。`,
      marks: [],
      node: 1,
      offset: 0,
      zone: 'body' as const,
    };
    const base = {
      place,
      type: 'settlement' as const,
      about,
      evidence,
      method: 'bench',
      confidence: 0.6 + random() * 0.4,
    };
    const east = { term: '东', topology: null, direction: 'E' as const, metres: 8_000 };
    const point = pointIn(county);
    const claims: Claim[] = [
      { ...base, kind: 'mention', count: 2, isSubject: false },
      { ...base, kind: 'relation', reference: county.name, referenceAbout: { ...about, placeId: county.id }, ...east },
      { ...base, kind: 'coordinate', point, radiusMetres: 50, written: { ...point, datum: 'wgs84' }, bbox: null },
    ];
    return random() < 0.5 ? claims : claims.slice(0, 2);
  };
  db.write(() => {
    for (let number = 0; number < CANDIDATES / CANDIDATES_A_PAGE; number++) {
      const url = `https://site${number % SITES}.com/${number}`;
      const page = { url, body: Buffer.from(url), contentType: 'text/plain', fetchedAt: new Date().toISOString() };
      const county = pick(counties, random);
      const claims = Array.from({ length: CANDIDATES_A_PAGE }, () => claimsAbout(county)).flat();
      addClaims(db, gazetteer, archivePage(db, packPage(page, county.name, null)), 1 + (number % RUNS), claims);
    }
  });
  settleCandidates(workspace);
}
