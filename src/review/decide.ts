import type { Database } from '../db/database.js';
import type { CandidateStatus, Decision, DecisionRequest, SourcedClaim } from '../domain/candidate.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Editor } from '../gazetteer/editor.js';
import { actorOf, applyBatch } from '../gazetteer/history/batches.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { accept } from './accept.js';
import { claimsOfCandidate, markStale } from './claims.js';
import { decisionsWhere } from './decisions.js';
import { kindOfTopic } from './filing.js';
import { refreshIfStale, updateQueue } from './settle.js';
import { applyStatus } from './status.js';

interface Subject {
  id: number;
  topic: string;
  name: string;
  parentId: number | null;
  status: CandidateStatus;
  revision: number;
  firstRunId: number | null;
}

interface DecisionOptions {
  /** Made by a policy in this run rather than by a person. */
  policyRunId?: number;
  /** Not decided with the record in view, as in a workbook. Several requests at once always count so. */
  isBulk?: boolean;
}

/**
 * Decides candidates, all or none, as one batch that can be undone. Deciding several at once, or by a policy, never
 * overwrites a value that the user gave.
 */
export function decide(
  workspace: Workspace,
  requests: readonly DecisionRequest[],
  reviewer: string = actorOf(workspace.settings),
  { policyRunId, isBulk = false }: DecisionOptions = {},
): { batchId: number; decisions: Decision[] } {
  const { db } = workspace;
  if (requests.length === 0) throw new ToposcoutError('invalid', 'Give at least one candidate to decide.');
  updateQueue(workspace);
  refreshIfStale(
    workspace,
    requests.map(({ id }) => id),
  );
  const batchId = db.write(() => {
    const subjects = requests.map((request) => openSubject(db, request.id, request.revision));
    const runIds = new Set(subjects.map(({ firstRunId }) => firstRunId));
    const batch = {
      kind: 'decision' as const,
      actor: reviewer,
      reason: reasonOf(requests, subjects),
      runId: policyRunId ?? (runIds.size === 1 ? subjects[0].firstRunId : null),
      keepUserValues: isBulk || requests.length > 1 || policyRunId !== undefined,
    };
    return applyBatch(db, batch, (editor) => {
      // Opened again, as an earlier request of the batch may have decided the same candidate.
      for (const request of requests)
        decideOne(workspace, editor, request, openSubject(db, request.id), batch.keepUserValues);
    }).batchId;
  });
  updateQueue(workspace);
  return { batchId, decisions: decisionsWhere(db, 'batch_id', batchId) };
}

function reasonOf(requests: readonly DecisionRequest[], subjects: readonly Subject[]): string {
  const actions = [...new Set(requests.map(({ action }) => action))].join(', ');
  if (requests.length > 1) return `Review: ${actions} ${requests.length} candidates`;
  return `Review: ${actions} ${subjects[0].name} (candidate ${subjects[0].id})${requests[0].note ? `: ${requests[0].note}` : ''}`;
}

/** The id of a candidate that was combined into another stands for that one. */
function openSubject(db: Database, id: number, revision?: number): Subject {
  const row = db
    .sql<Subject & { combinedInto: number | null }>(
      `SELECT id, topic, name, parent_id AS parentId, status, revision, first_run_id AS firstRunId,
         combined_into AS combinedInto FROM candidates WHERE id = ? AND revision > 0`,
    )
    .get(id);
  if (row === undefined)
    throw new ToposcoutError('not-found', `No candidate has the id ${id}. See: toposcout review list`);
  const label = `Candidate ${id} (${row.name})`;
  if (row.status === 'accepted' || row.status === 'rejected') {
    const { reviewer, batchId } = decisionsWhere(db, 'candidate_id', id).findLast(({ undone }) => !undone) as Decision;
    throw new ToposcoutError(
      'conflict',
      `${label} was already ${row.status} by ${reviewer}. To reopen it: toposcout undo ${batchId}`,
    );
  }
  if (revision !== undefined && revision !== row.revision) {
    throw new ToposcoutError('conflict', `${label} has changed since you saw it. Look at it again, then decide.`);
  }
  return row.combinedInto === null ? row : openSubject(db, row.combinedInto);
}

function decideOne(
  workspace: Workspace,
  editor: Editor,
  request: DecisionRequest,
  subject: Subject,
  isBulk: boolean,
): void {
  const { db } = workspace;
  const claims = claimsOfCandidate(db, subject.id);
  const otherId = carryOut(workspace, editor, request, subject, claims, isBulk);
  const decisionId = db
    .sql(
      'INSERT INTO decisions (batch_id, candidate_id, action, reason, note, edits, other_id) VALUES (?, ?, ?, ?, ?, ?, ?)',
    )
    .run(
      editor.batchId,
      subject.id,
      request.action,
      request.action === 'reject' ? (request.reason ?? null) : null,
      request.note ?? null,
      request.action === 'accept' && request.edits ? JSON.stringify(request.edits) : null,
      otherId,
    ).lastInsertRowid;
  for (const claim of claims) {
    db.sql('INSERT INTO decision_evidence VALUES (?, ?, ?, ?, ?)').run(
      decisionId,
      claim.contentId,
      claim.id,
      claim.url,
      JSON.stringify(claim),
    );
  }
  applyStatus(db, subject.id);
}

/** Gives the place or the other candidate that the decision led to. */
function carryOut(
  workspace: Workspace,
  editor: Editor,
  request: DecisionRequest,
  subject: Subject,
  claims: readonly SourcedClaim[],
  isBulk: boolean,
): number | null {
  switch (request.action) {
    case 'accept':
    case 'merge':
      return accept(workspace, editor, { candidate: subject, verdict: request, claims, isBulk });
    case 'combine':
      return combine(workspace.db, subject, openSubject(workspace.db, request.candidateId));
    case 'split':
      return splitOff(workspace.db, subject, request.claimIds);
    default:
      return null;
  }
}

function combine(db: Database, subject: Subject, other: Subject): number {
  if (other.id === subject.id || kindOfTopic(other.topic) !== kindOfTopic(subject.topic)) {
    throw new ToposcoutError(
      'invalid',
      `Candidate ${subject.id} can only be combined with another one of its own kind.`,
    );
  }
  markStale(db, other.id);
  return other.id;
}

function splitOff(db: Database, subject: Subject, claimIds: readonly number[]): number {
  const held = new Map(
    db.sql<[number, number | null]>('SELECT id, parent_id FROM claims WHERE candidate_id = ?').raw().all(subject.id),
  );
  if (claimIds.length === 0 || !claimIds.every((id) => held.has(id)) || new Set(claimIds).size === held.size) {
    throw new ToposcoutError(
      'invalid',
      `Give some, but not all, of the claims of candidate ${subject.id}. See: toposcout review show ${subject.id}`,
    );
  }
  const otherId = Number(
    db
      .sql('INSERT INTO candidates (topic, parent_id, split_off, stale) VALUES (?, ?, 1, 1)')
      .run(subject.topic, held.get(claimIds[0])).lastInsertRowid,
  );
  db.sql('UPDATE claims SET pinned = 1 WHERE candidate_id = ?').run(subject.id);
  for (const id of claimIds) db.sql('UPDATE claims SET candidate_id = ? WHERE id = ?').run(otherId, id);
  return otherId;
}
