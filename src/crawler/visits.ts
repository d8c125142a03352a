import type { Database } from '../db/database.js';
import type { Timestamp } from '../domain/place.js';
import type { Validators } from './downloader.js';

const DAY_MILLIS = 86_400_000;
const MAX_INTERVAL_DAYS = 64;
/** A page falls due a little early, so that a nightly run does not miss it by minutes. */
const DUE_SHARE = 0.9;

/** What a URL served when it was last asked. */
export interface Visit extends Validators {
  url: string;
  contentId: number;
  bodyHash: string;
  checkedAt: Timestamp;
  intervalDays: number;
  dueAt: Timestamp;
}

/** Null also where the page has been pruned from the archive, as it must then be fetched whole. */
export function lastVisit(db: Database, url: string): Visit | null {
  const visit = db
    .sql<Visit>(
      `SELECT url, content_id AS contentId, body_hash AS bodyHash, etag, last_modified AS lastModified,
              checked_at AS checkedAt, interval_days AS intervalDays, due_at AS dueAt
       FROM visits WHERE url = ? AND EXISTS (SELECT 1 FROM bodies WHERE bodies.content_id = visits.content_id)`,
    )
    .get(url);
  return visit ?? null;
}

/** The wait doubles each time that a page is found unchanged, and falls to a quarter when it has changed. */
export function nextIntervalDays(last: Visit | null, isChanged: boolean): number {
  if (last === null) return 0;
  if (isChanged) return Math.floor(last.intervalDays / 4);
  // Asking early, as a query does, says nothing new about how long the page lasts.
  if (last.dueAt > new Date().toISOString()) return last.intervalDays;
  return Math.min(MAX_INTERVAL_DAYS, Math.max(1, last.intervalDays * 2));
}

export function saveVisit(db: Database, visit: Omit<Visit, 'dueAt'>): void {
  const dueAt = new Date(Date.parse(visit.checkedAt) + visit.intervalDays * DUE_SHARE * DAY_MILLIS).toISOString();
  db.sql(
    `INSERT INTO visits VALUES (@url, @contentId, @bodyHash, @etag, @lastModified, @checkedAt, @intervalDays, @dueAt, 0)
     ON CONFLICT DO UPDATE SET content_id = @contentId, body_hash = @bodyHash, etag = @etag,
       last_modified = @lastModified, checked_at = @checkedAt, interval_days = @intervalDays, due_at = @dueAt`,
  ).run({ ...visit, dueAt });
}

export function markAsEvidence(db: Database, url: string): void {
  db.sql('UPDATE visits SET is_evidence = 1 WHERE url = ? AND NOT is_evidence').run(url);
}

export function forgetVisit(db: Database, url: string): void {
  db.sql('DELETE FROM visits WHERE url = ?').run(url);
  db.sql('DELETE FROM readings WHERE url = ?').run(url);
}

/** So that pages which keep failing do not use up every run's budget. */
export function postponeVisit(db: Database, url: string): void {
  const dueAt = new Date(Date.now() + DUE_SHARE * DAY_MILLIS).toISOString();
  db.sql('UPDATE visits SET due_at = max(due_at, ?) WHERE url = ?').run(dueAt, url);
}

export function makeDue(db: Database, url: string): void {
  db.sql('UPDATE visits SET due_at = checked_at WHERE url = ?').run(url);
}

/** Kept pages that are due by `dueBy` and were last asked before `checkedBefore`, longest overdue first. */
export function dueEvidence(db: Database, dueBy: Timestamp, checkedBefore: Timestamp, limit: number): string[] {
  return db
    .sql<string>('SELECT url FROM visits WHERE is_evidence AND due_at <= ? AND checked_at < ? ORDER BY due_at LIMIT ?')
    .pluck()
    .all(dueBy, checkedBefore, limit);
}

export function savedPauses(db: Database): { host: string; until: Timestamp }[] {
  return db
    .sql<{ host: string; until: Timestamp }>('SELECT host, until FROM host_pauses WHERE until > ?')
    .all(new Date().toISOString());
}

export function savePause(db: Database, host: string, until: Date): void {
  db.sql('INSERT OR REPLACE INTO host_pauses VALUES (?, ?)').run(host, until.toISOString());
}
