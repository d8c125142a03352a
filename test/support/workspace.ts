import { createHash, randomUUID } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { MIGRATIONS } from '../../src/db/migrations.js';
import { packageFile } from '../../src/domain/package-files.js';
import { applyBatch } from '../../src/gazetteer/history/batches.js';
import { openWorkspace } from '../../src/gazetteer/workspace.js';
import type { NewPlace } from '../../src/gazetteer/write-records.js';
import type { Settings } from '../../src/settings/settings.js';
import { scratchFolder } from './scratch.js';

/** `parent` is the name of an earlier place in the list; `at` is `[lon, lat]`. With a `level`, it is a division. */
export type TestPlace = Partial<NewPlace> & { name: string; parent?: string; at?: [number, number] };

/** A workspace with only these places, closed when the test ends. `ids` has their ids by name. */
export async function workspaceWith(places: TestPlace[] = [], settings: Partial<Settings> = {}) {
  const folder = scratchFolder();
  const workspace = await openWorkspace({ db: join(folder, 'test.sqlite'), ...settings }, undefined, { empty: true });
  onTestFinished(() => workspace.db.close());
  const ids: Record<string, number> = {};
  if (places.length === 0) return { ...workspace, folder, ids };
  applyBatch(workspace.db, { kind: 'edit', actor: 'test', reason: 'Test places' }, (editor) => {
    for (const { parent, at, trust = 'starter', ...place } of places) {
      ids[place.name] = editor.create({
        type: place.level ? 'division' : null,
        parentId: parent === undefined ? null : ids[parent],
        location: at === undefined ? null : locationAt(at, trust),
        trust,
        ...place,
      });
    }
  });
  return { ...workspace, folder, ids };
}

export function locationAt([lon, lat]: [number, number], trust: NewPlace['trust'] = 'page') {
  const unknown = { source: null, licence: null, written: null, geometry: null };
  return { lon, lat, radiusMetres: 1000, method: 'given' as const, trust, ...unknown };
}

/** The path of this test's own copy of a starter database, as for `--db`. The original is built once and kept. */
export async function starterDatabase(folder = scratchFolder()) {
  const cache = join(tmpdir(), 'toposcout-test-cache');
  const original = join(cache, `starter-${starterFingerprint()}.sqlite`);
  if (!existsSync(original)) {
    mkdirSync(cache, { recursive: true });
    const building = join(cache, `${randomUUID()}.sqlite`);
    (await openWorkspace({ db: building })).db.close();
    renameSync(building, original);
  }
  const copy = join(folder, 'starter.sqlite');
  copyFileSync(original, copy);
  return copy;
}

/** A workspace on a copy of the starter database, closed when the test ends. */
export async function starterWorkspace(settings: Partial<Settings> = {}) {
  const folder = scratchFolder();
  const workspace = await openWorkspace({ db: await starterDatabase(folder), ...settings });
  onTestFinished(() => workspace.db.close());
  return { ...workspace, folder };
}

/** Changes with everything that the starter database is made from. */
function starterFingerprint() {
  const files = [
    ...readdirSync(packageFile('src/gazetteer/starter')).map((file) => `src/gazetteer/starter/${file}`),
    ...['write-records', 'short-name', 'pinyin', 'bands'].map((file) => `src/gazetteer/${file}.ts`),
    'src/domain/division-code.ts',
    ...['src/text/fold.ts', 'data/lexicons/peoples.txt', 'data/lexicons/place-pinyin.txt', 'package-lock.json'],
  ];
  const hash = createHash('sha256').update(MIGRATIONS.join());
  for (const file of files) hash.update(readFileSync(packageFile(file)));
  return hash.digest('hex').slice(0, 16);
}
