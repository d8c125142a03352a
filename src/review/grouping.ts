import type { Database } from '../db/database.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import { divisionsAgree } from '../spatial/containment.js';
import { markStale } from './claims.js';
import { type DecidedCandidate, joinDecided } from './met-again.js';

type DivisionId = number | null;

/**
 * Maps each division that pages put a name in to the one that its candidate is filed under. 甘肃省 and 敦煌市 are one
 * place told more and less exactly; two counties are two places, and a claim that fits both stays apart.
 */
function groupDivisions(divisionIds: readonly DivisionId[], gazetteer: GazetteerView): Map<DivisionId, DivisionId> {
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

/**
 * Gives each unsettled claim of a topic its candidate; given none, groups the settled ones again. The outcome does not
 * depend on the order that claims came in.
 */
export function groupTopic(
  db: Database,
  gazetteer: GazetteerView,
  topic: string,
  claimIdsByParent: Map<DivisionId, number[]>,
): void {
  const candidates = db
    .sql<DecidedCandidate>(
      'SELECT id, parent_id AS parentId, place_id AS placeId, status FROM candidates WHERE topic = ? AND NOT split_off ORDER BY id',
    )
    .all(topic);
  const isOpen = ({ status }: DecidedCandidate): boolean => status === 'pending' || status === 'deferred';
  const decided = candidates.filter((candidate) => !isOpen(candidate));
  const open = new Map(candidates.filter(isOpen).map(({ parentId, id }) => [parentId, id]));

  const waiting = new Map<DivisionId, number[]>();
  for (const [parentId, claimIds] of claimIdsByParent) {
    const left = claimIds.filter((id) => decided.length === 0 || !joinDecided(db, gazetteer, topic, id, decided));
    if (left.length > 0) waiting.set(parentId, left);
  }

  // A new division can part or join the open candidates, so what they hold is grouped again with it.
  const regroups = claimIdsByParent.size === 0 || [...waiting.keys()].some((parentId) => !open.has(parentId));
  const heldBy = db
    .sql<DivisionId>('SELECT DISTINCT parent_id FROM claims WHERE candidate_id = ? AND NOT pinned')
    .pluck();
  const held = regroups ? [...open.values()].flatMap((id) => heldBy.all(id).map((parentId) => ({ id, parentId }))) : [];
  const groupOf = regroups
    ? groupDivisions([...held.map(({ parentId }) => parentId), ...waiting.keys()], gazetteer)
    : null;
  const groups = new Set(groupOf?.values());
  const outgrown = regroups ? [...open.keys()].filter((parentId) => !groups.has(parentId)) : [];

  /** The open candidate of a division's group: its own, else one that it makes more exact, else a new one. */
  const candidateFor = (parentId: DivisionId): number => {
    const group = groupOf === null ? parentId : (groupOf.get(parentId) as DivisionId);
    let id = open.get(group);
    if (id !== undefined) return id;
    const at = outgrown.findIndex((earlier) => divisionsAgree(earlier, group, gazetteer));
    if (at < 0)
      id = Number(
        db.sql('INSERT INTO candidates (topic, parent_id, stale) VALUES (?, ?, 1)').run(topic, group).lastInsertRowid,
      );
    else {
      id = open.get(outgrown.splice(at, 1)[0]) as number;
      db.sql('UPDATE candidates SET parent_id = ?, stale = 1 WHERE id = ?').run(group, id);
    }
    open.set(group, id);
    return id;
  };

  for (const { id, parentId } of held) {
    const candidateId = candidateFor(parentId);
    if (candidateId === id) continue;
    db.sql('UPDATE claims SET candidate_id = ? WHERE candidate_id = ? AND parent_id IS ? AND NOT pinned').run(
      candidateId,
      id,
      parentId,
    );
    markStale(db, id);
    markStale(db, candidateId);
  }
  for (const [parentId, claimIds] of waiting) {
    const candidateId = candidateFor(parentId);
    for (const id of claimIds) db.sql('UPDATE claims SET candidate_id = ? WHERE id = ?').run(candidateId, id);
    markStale(db, candidateId);
  }
}
