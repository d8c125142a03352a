import type { Database } from '../db/database.js';
import type { Timestamp } from '../domain/place.js';
import type { Progress } from '../domain/progress.js';
import { dropFromIndex } from './search/indexer.js';

/** Which pages go; all the conditions given must hold. */
interface PruneOptions {
  /** Last seen before this. */
  before?: Timestamp;
  /** Of this registered domain, or `local` for files. */
  site?: string;
  /** Only copies that their address no longer serves. */
  superseded?: boolean;
  dryRun?: boolean;
  progress?: Progress;
}

interface PruneResult {
  pruned: number;
  /** Of their compressed bodies. */
  bytes: number;
  /** Pages that matched, and stay as evidence. */
  kept: number;
}

const BATCH_PAGES = 100;

/** The pages behind a decision that stands (a filter learns from rejections too), an open candidate or a data set. */
const EVIDENCE = `
  SELECT content_id FROM decision_evidence JOIN decisions ON decisions.id = decision_id WHERE NOT undone
  UNION
  SELECT content_id FROM datasets
  UNION
  SELECT content_id FROM claims LEFT JOIN candidates ON candidates.id = candidate_id
  WHERE candidate_id IS NULL OR status IN ('accepted', 'deferred', 'combined') OR (status = 'pending' AND set_aside IS NULL)`;

/** Removes the bodies of archived pages, and their part of the index. Addresses, titles and claims stay. */
export function pruneArchive(db: Database, { before, site, superseded, dryRun, progress }: PruneOptions): PruneResult {
  const evidence = (): Set<number> => new Set(db.sql<number>(EVIDENCE).pluck().all());
  const matching = db
    .sql<{ contentId: number; bytes: number }>(
      `SELECT content_id AS contentId, length(deflated) AS bytes FROM bodies WHERE NOT EXISTS (
         SELECT 1 FROM captures WHERE captures.content_id = bodies.content_id
         AND (last_seen_at >= @before OR site != @site OR (@superseded AND gone_at IS NULL)))`,
    )
    .all({ before: before ?? null, site: site ?? null, superseded: Number(superseded === true) });
  const result: PruneResult = { pruned: 0, bytes: 0, kept: 0 };
  const changeCount = (): unknown => db.connection.pragma('data_version', { simple: true });
  let needed = new Set<number>();
  let seenAt: unknown = null;
  for (let from = 0; from < matching.length; from += BATCH_PAGES) {
    db.write(() => {
      // A reviewer may decide something between two batches.
      if (seenAt !== changeCount()) [needed, seenAt] = [evidence(), changeCount()];
      for (const { contentId, bytes } of matching.slice(from, from + BATCH_PAGES)) {
        if (needed.has(contentId)) {
          result.kept++;
          continue;
        }
        result.pruned++;
        result.bytes += bytes;
        if (dryRun) continue;
        dropFromIndex(db, contentId);
        db.sql('DELETE FROM bodies WHERE content_id = ?').run(contentId);
      }
    });
    progress?.('Pruning pages', result.pruned + result.kept, matching.length);
  }
  return result;
}

/** Gives the space that pruning freed back to the disk. It needs as much free space as the database takes. */
export function compactDatabase(db: Database): void {
  db.connection.exec(`
    DELETE FROM node_paths WHERE id NOT IN (SELECT path_id FROM passages);
    INSERT INTO passage_index (passage_index) VALUES ('optimize');
    VACUUM`);
}
