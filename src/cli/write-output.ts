import { pipeline } from 'node:stream/promises';
import type { Database } from '../db/database.js';

/** To the file that `--out` names, whole or not at all; without one, to standard output. */
export async function writeOutput(
  db: Database,
  out: string | undefined,
  chunks: Iterable<string> | AsyncIterable<string>,
): Promise<void> {
  if (out === undefined) return pipeline(chunks, process.stdout, { end: false });
  const { checkOutputPath } = await import('../gazetteer/backup.js');
  const { writeWhole } = await import('../gazetteer/tables/write-table.js');
  checkOutputPath(db, out);
  await writeWhole(out, chunks);
}
