import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createExtractor, type Extractor } from '../../dist/extract/extractor.js';
import { openWorkspace } from '../../dist/gazetteer/workspace.js';

export function readKey<Row>(dataFolder: string, file: string): Row[] {
  const lines = readFileSync(join(dataFolder, file), 'utf8').split('\n');
  return lines.flatMap((line) => (line.trim() === '' ? [] : [JSON.parse(line) as Row]));
}

/** Runs a job with an extractor that sees the starter gazetteer, as a new user's does. */
export async function withExtractor(job: (extractor: Extractor) => void | Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'toposcout-bench-'));
  const { db, settings, gazetteer } = await openWorkspace({ db: join(folder, 'bench.sqlite') });
  try {
    await job(createExtractor(settings, gazetteer));
  } finally {
    db.close();
    rmSync(folder, { recursive: true });
  }
}
