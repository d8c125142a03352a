import { appendFileSync, createReadStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Redis } from 'ioredis';
import { type Database, openDatabase } from '../../db/database.js';
import { GAZETTEER_TABLES } from '../../db/schema/gazetteer.js';
import { RULES_TABLES } from '../../db/schema/rules.js';
import { SESSION_SECONDS } from './protocol.js';

const CHUNK_BYTES = 8 * 2 ** 20;

/** What analysis reads: places and site rules. The change log, the archive and the review queue stay at home. */
const SNAPSHOT_TABLES = [...`${GAZETTEER_TABLES}${RULES_TABLES}`.matchAll(/CREATE TABLE (\w+)/g)]
  .map(([, name]) => name)
  .filter((name) => name !== 'changes');

export async function uploadSnapshot(db: Database, redis: Redis, key: string): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'toposcout-snapshot-'));
  try {
    const path = join(folder, 'snapshot.sqlite');
    writeSnapshot(db, path);
    for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
      await redis.rpush(key, deflateRawSync(chunk, { level: 1 }));
      await redis.expire(key, SESSION_SECONDS);
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function downloadSnapshot(redis: Redis, key: string, path: string): Promise<void> {
  for (let index = 0; ; index++) {
    const chunk = await redis.lindexBuffer(key, index);
    if (chunk === null) return;
    appendFileSync(path, inflateRawSync(chunk));
  }
}

function writeSnapshot(db: Database, path: string): void {
  const { connection } = openDatabase(path);
  try {
    connection.pragma('journal_mode = DELETE');
    connection.pragma('foreign_keys = OFF');
    connection.prepare('ATTACH ? AS source').run(db.path);
    // A deferred transaction sees one state of the source, and takes no write lock on it.
    connection.transaction(() => {
      for (const table of SNAPSHOT_TABLES)
        connection.exec(`INSERT OR REPLACE INTO main.${table} SELECT * FROM source.${table}`);
    })();
  } finally {
    connection.close();
  }
}
