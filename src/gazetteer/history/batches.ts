import { userInfo } from 'node:os';
import type { Database } from '../../db/database.js';
import type { Settings } from '../../settings/settings.js';
import { Editor } from '../editor.js';
import { noteEdit } from '../freshness.js';
import { ChangeLog } from './change-log.js';

export type BatchKind = 'starter' | 'import' | 'decision' | 'edit' | 'undo';

interface NewBatch {
  kind: BatchKind;
  actor: string;
  reason: string;
  /** The run that the changes came of; undoing the run undoes them. */
  runId?: number | null;
  /** The file or data set that the places created came from, and its terms. */
  source?: string | null;
  licence?: string | null;
  /** For bulk and automatic changes: overwriting what the user gave throws a `conflict`. */
  keepUserValues?: boolean;
}

/** Who changes are logged under. */
export function actorOf({ reviewer }: Pick<Settings, 'reviewer'>): string {
  try {
    return reviewer ?? userInfo().username;
  } catch {
    // A container's user often has no name.
    return 'unknown';
  }
}

/** The caller holds the write transaction. */
export function startBatch(db: Database, { kind, actor, reason, runId, source, licence }: NewBatch): ChangeLog {
  const { lastInsertRowid } = db
    .sql('INSERT INTO batches (kind, actor, reason, run_id, source, licence, recorded_at) VALUES (?, ?, ?, ?, ?, ?, ?)')
    .run(kind, actor, reason, runId ?? null, source ?? null, licence ?? null, new Date().toISOString());
  noteEdit(db);
  return new ChangeLog(db, Number(lastInsertRowid));
}

/** Makes changes, all or none, as one batch that can be undone. The batch is logged even if it changes nothing. */
export function applyBatch<Result>(
  db: Database,
  batch: NewBatch,
  change: (editor: Editor) => Result,
): { batchId: number; result: Result } {
  return db.write(() => {
    const log = startBatch(db, batch);
    return { batchId: log.batchId, result: change(new Editor(log, batch.keepUserValues)) };
  });
}
