import { closeCrawl, crawlsOf, type PageOutcome } from '../crawler/crawls.js';
import { type Database, explainDatabaseError } from '../db/database.js';
import { messageOf, ToposcoutError } from '../domain/errors.js';
import type { Timestamp } from '../domain/place.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { isRunAlive, lockRun } from './run-lock.js';
import { Settler } from './settler.js';

export type RunKind = 'query' | 'maintenance' | 'ingest' | 'discover';

export interface RunOptions {
  /** Stops the run so that it can be resumed. */
  signal?: AbortSignal;
  /** Hears of each page once its outcome is stored. */
  onPage?: (page: PageOutcome) => void;
  /** Hears what the operator should know, such as that no worker is connected. */
  onNote?: (text: string) => void;
}

/** Each checkpoint waits for the disk, and copies the same few index pages again. SQLite's default is 1,000. */
const CHECKPOINT_PAGES = 10_000;

interface Closable {
  close(): Promise<void>;
}

/** A run that this process is carrying out. */
export class Run {
  readonly signal: AbortSignal;
  private readonly stopper = new AbortController();
  private readonly tools = new Map<unknown, Promise<Closable>>();
  private readonly notes = new Set<string>();
  private readonly settler: Settler;

  constructor(
    readonly workspace: Workspace,
    readonly id: number,
    readonly kind: RunKind,
    readonly startedAt: Timestamp,
    readonly isResumed: boolean,
    private readonly options: RunOptions,
  ) {
    this.settler = new Settler(workspace);
    this.signal = AbortSignal.any([this.stopper.signal, ...(options.signal ? [options.signal] : [])]);
  }

  stop(): void {
    this.stopper.abort();
  }

  /** Says each thing once. */
  note(text: string): void {
    if (!this.notes.has(text)) this.options.onNote?.(text);
    this.notes.add(text);
  }

  pageDone(page: PageOutcome): void {
    this.options.onPage?.(page);
    this.settler.settleIfDue();
  }

  /** Merges the claims recorded so far into candidates. */
  settle(): Promise<void> {
    return this.settler.settle();
  }

  /** Something that the run's crawls share, such as its threads: opened on first use, and closed with the run. */
  shared<Tool extends Closable>(open: (run: Run) => Promise<Tool>): Promise<Tool> {
    if (!this.tools.has(open)) this.tools.set(open, open(this));
    return this.tools.get(open) as Promise<Tool>;
  }

  async close(): Promise<void> {
    this.stop();
    await this.settler.idle();
    await Promise.allSettled([...this.tools.values()].map(async (tool) => (await tool).close()));
  }
}

/**
 * Carries out a job as a run, or as the rest of an unfinished run of the same kind and label.
 * @throws ToposcoutError if that run, or for maintenance any other maintenance run, is going on
 */
export async function withRun<Result>(
  workspace: Workspace,
  { kind, label, ...options }: { kind: RunKind; label: string } & RunOptions,
  job: (run: Run) => Promise<Result>,
): Promise<Result> {
  const { db } = workspace;
  const { id, startedAt, isResumed, release } = db.write(() => claimRun(db, kind, label));
  const run = new Run(workspace, id, kind, startedAt, isResumed, options);
  // A page's nested transactions would otherwise each journal to a temporary file.
  db.connection.pragma('temp_store = MEMORY');
  db.connection.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  try {
    const result = await job(run);
    endRun(db, id, run.signal.aborted ? 'stopped' : 'finished', null);
    return result;
  } catch (error) {
    try {
      // A question that failed before it began leaves nothing behind. A maintenance run is always reported.
      if (kind !== 'maintenance' && !isResumed && crawlsOf(db, id).length === 0) {
        db.sql('DELETE FROM runs WHERE id = ?').run(id);
      } else endRun(db, id, 'failed', messageOf(explainDatabaseError(error) ?? error));
    } catch {
      // On a full disk even this cannot be written. The run then counts as killed, and the first error is the news.
    }
    throw error;
  } finally {
    await run.close();
    release();
    db.connection.pragma('temp_store = DEFAULT');
  }
}

function claimRun(
  db: Database,
  kind: RunKind,
  label: string,
): { id: number; startedAt: Timestamp; isResumed: boolean; release: () => void } {
  const rivals = db
    .sql<number>(
      "SELECT id FROM runs WHERE kind = @kind AND status = 'running' AND (label = @label OR kind = 'maintenance')",
    )
    .pluck()
    .all({ kind, label });
  const conflict = (id: number): Error =>
    new ToposcoutError('conflict', `Run ${id} is still going on in this database. Wait for it to end, or stop it.`);
  for (const id of rivals) if (isRunAlive(db, id)) throw conflict(id);
  const unfinished = db
    .sql<{ id: number; startedAt: Timestamp }>(
      `UPDATE runs SET status = 'running', error = NULL, finished_at = NULL
       WHERE id = (SELECT max(id) FROM runs WHERE kind = ? AND label = ?) AND status <> 'finished'
       RETURNING id, started_at AS startedAt`,
    )
    .get(kind, label);
  const startedAt = unfinished?.startedAt ?? new Date().toISOString();
  const insert = db.sql("INSERT INTO runs (kind, label, status, started_at) VALUES (?, ?, 'running', ?)");
  const id = unfinished?.id ?? Number(insert.run(kind, label, startedAt).lastInsertRowid);
  const release = lockRun(db, id);
  if (release === null) throw conflict(id);
  return { id, startedAt, isResumed: unfinished !== undefined, release };
}

function endRun(db: Database, id: number, status: 'finished' | 'stopped' | 'failed', error: string | null): void {
  db.write(() => {
    const now = new Date().toISOString();
    db.sql('UPDATE runs SET status = ?, error = ?, finished_at = ? WHERE id = ?').run(status, error, now, id);
    if (status !== 'finished') return;
    for (const crawl of crawlsOf(db, id)) if (crawl.finishedAt === null) closeCrawl(db, crawl.id, false);
  });
}
