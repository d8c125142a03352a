import type { Database } from '../db/database.js';
import type { CandidateStatus } from '../domain/candidate.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import { markStale } from './claims.js';
import { kindOfTopic, statementOf } from './filing.js';
import { divisionsAgree } from './late-match.js';

interface CandidateKey {
  id: number;
  parentId: number | null;
  status: CandidateStatus;
}

type DivisionId = number | null;

/**
 * Maps each division that pages put a name in to the one that its candidate is filed under. 甘肃省 and 敦煌市 are one
 * place told more and less exactly; two counties are two places, and a claim that fits both stays apart.
 */
export function groupDivisions(
  divisionIds: readonly DivisionId[],
  gazetteer: GazetteerView,
): Map<DivisionId, DivisionId> {
  const distinct = [...new Set(divisionIds)];
  if (distinct.length === 1) return new Map([[distinct[0], distinct[0]]]);
  const holdersOf = (id: DivisionId): DivisionId[] =>
    id === null ? [] : [...gazetteer.ancestorsOf(id).map((place) => place.id), null];
  const holders = new Set(distinct.flatMap(holdersOf));
  const smallestUnder = new Map<DivisionId, DivisionId[]>();
  for (const id of distinct.filter((each) => !holders.has(each))) {
    for (const holder of holdersOf(id)) smallestUnder.get(holder)?.push(id) ?? smallestUnder.set(holder, [id]);
  }
  return new Map(
    distinct.map((id) => {
      const under = smallestUnder.get(id);
      return [id, under?.length === 1 ? under[0] : id];
    }),
  );
}

/** Gives each unsettled claim of a topic its candidate. The outcome does not depend on the order that claims came in. */
export function groupTopic(
  db: Database,
  gazetteer: GazetteerView,
  topic: string,
  claimIdsByParent: Map<DivisionId, number[]>,
): void {
  const candidates = db
    .sql<CandidateKey>(
      'SELECT id, parent_id AS parentId, status FROM candidates WHERE topic = ? AND NOT split_off ORDER BY id',
    )
    .all(topic);
  const open = candidates.filter(({ status }) => status === 'pending' || status === 'deferred');
  const decided = candidates.filter((candidate) => !open.includes(candidate));

  const waiting = new Map<DivisionId, number[]>();
  for (const [parentId, claimIds] of claimIdsByParent) {
    const left =
      decided.length === 0
        ? claimIds
        : claimIds.filter((id) => !joinDecided(db, gazetteer, topic, id, parentId, decided));
    if (left.length > 0) waiting.set(parentId, left);
  }
  if (waiting.size === 0) return;

  // A new division can part or join the open candidates, so their claims are grouped again with it.
  const regroups = open.length > 0 && [...waiting.keys()].some((id) => !open.some(({ parentId }) => parentId === id));
  for (const { id } of regroups ? open : []) {
    markStale(db, id);
    const held = db
      .sql<[number, DivisionId]>('SELECT id, parent_id FROM claims WHERE candidate_id = ? AND NOT pinned')
      .raw()
      .all(id);
    for (const [claimId, parentId] of held) waiting.get(parentId)?.push(claimId) ?? waiting.set(parentId, [claimId]);
  }
  const groupOf = regroups || open.length === 0 ? groupDivisions([...waiting.keys()], gazetteer) : null;
  const groups = new Set(groupOf?.values() ?? open.map(({ parentId }) => parentId));
  for (const [parentId, claimIds] of waiting) {
    const group = groupOf === null ? parentId : (groupOf.get(parentId) as DivisionId);
    const candidateId = candidateFor(db, gazetteer, topic, group, groups, open);
    for (const claimId of claimIds) assign(db, claimId, candidateId);
  }
}

/** The open candidate of a group: its own, else one that it makes more exact, else a new one. */
function candidateFor(
  db: Database,
  gazetteer: GazetteerView,
  topic: string,
  group: DivisionId,
  groups: ReadonlySet<DivisionId>,
  open: CandidateKey[],
): number {
  const found =
    open.find(({ parentId }) => parentId === group) ??
    open.find(({ parentId }) => !groups.has(parentId) && divisionsAgree(parentId, group, gazetteer));
  if (found === undefined) {
    const id = Number(
      db.sql('INSERT INTO candidates (topic, parent_id, stale) VALUES (?, ?, 1)').run(topic, group).lastInsertRowid,
    );
    open.push({ id, parentId: group, status: 'pending' });
    return id;
  }
  found.parentId = group;
  db.sql('UPDATE candidates SET parent_id = ?, stale = 1 WHERE id = ?').run(group, found.id);
  return found.id;
}

/** Keeps a decision in force when its subject is met again. */
function joinDecided(
  db: Database,
  gazetteer: GazetteerView,
  topic: string,
  claimId: number,
  parentId: DivisionId,
  decided: readonly CandidateKey[],
): boolean {
  // A rejected position says nothing against a different one.
  const statement =
    kindOfTopic(topic) === 'location'
      ? statementOf(JSON.parse(db.sql<string>('SELECT body FROM claims WHERE id = ?').pluck().get(claimId) as string))
      : null;
  const match = decided.find(
    (candidate) =>
      divisionsAgree(candidate.parentId, parentId, gazetteer) &&
      (statement === null || statementsDecided(db, candidate.id).includes(statement)),
  );
  if (match === undefined) return false;
  assign(db, claimId, match.id);
  markStale(db, match.id);
  return true;
}

function statementsDecided(db: Database, candidateId: number): string[] {
  return db
    .sql<string>(
      'SELECT body FROM decisions JOIN decision_evidence ON decision_id = id WHERE candidate_id = ? AND NOT undone',
    )
    .pluck()
    .all(candidateId)
    .map((body) => statementOf(JSON.parse(body)));
}

function assign(db: Database, claimId: number, candidateId: number): void {
  db.sql('UPDATE claims SET candidate_id = ? WHERE id = ?').run(candidateId, claimId);
}
