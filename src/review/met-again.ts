import type { Database } from '../db/database.js';
import type { CandidateStatus, RejectReason } from '../domain/candidate.js';
import type { Claim } from '../domain/claim.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import { divisionsAgree, isAsExact } from '../spatial/containment.js';
import { NO_CANDIDATE } from './claims.js';
import { filingOf, kindOfTopic, NO_TOPIC, placeIdOfTopic, statementOf } from './filing.js';

export interface DecidedCandidate {
  id: number;
  parentId: number | null;
  placeId: number | null;
  status: CandidateStatus;
}

/** Keeps a decision in force when its subject is met again. Gives false if the claim needs a decision of its own. */
export function joinDecided(
  db: Database,
  gazetteer: GazetteerView,
  topic: string,
  claimId: number,
  decided: readonly DecidedCandidate[],
): boolean {
  const row = db.sql<[string, number | null]>('SELECT body, parent_id FROM claims WHERE id = ?').raw().get(claimId);
  const [claim, parentId] = [JSON.parse(row?.[0] as string) as Claim, row?.[1] ?? null];
  const match = decided.find((candidate) => covers(db, gazetteer, topic, candidate, claim, parentId));
  if (match === undefined) return false;
  // The reviewer corrected the name, so the gazetteer does not know the page's spelling; what it says is still news.
  const placeId = match.status === 'accepted' && kindOfTopic(topic) === 'new' ? match.placeId : null;
  const filing = placeId === null ? null : filingOf({ ...claim, about: { ...claim.about, placeId } }, gazetteer);
  if (filing === null || filing.topic === topic)
    db.sql('UPDATE claims SET candidate_id = ? WHERE id = ?').run(match.id, claimId);
  else {
    db.sql('UPDATE claims SET topic = ?, place_id = ?, parent_id = ?, candidate_id = ? WHERE id = ?').run(
      ...[filing.topic, filing.placeId, filing.parentId, filing.topic === NO_TOPIC ? NO_CANDIDATE : null, claimId],
    );
  }
  // What is combined into an open candidate changes that one.
  db.sql("UPDATE candidates SET stale = 1 WHERE id = ? AND status = 'combined'").run(match.id);
  return true;
}

function covers(
  db: Database,
  gazetteer: GazetteerView,
  topic: string,
  candidate: DecidedCandidate,
  claim: Claim,
  parentId: number | null,
): boolean {
  const isOfKnownPlace = placeIdOfTopic(topic) !== null;
  if (!isOfKnownPlace && !divisionsAgree(candidate.parentId, parentId, gazetteer)) return false;
  // A rejected position says nothing against a different one, nor a rejected proposal against the final notice.
  if (kindOfTopic(topic) === 'location')
    return evidenceOf(db, candidate.id).some((seen) => statementOf(seen) === statementOf(claim));
  if (candidate.status === 'rejected' && claim.kind === 'change' && !claim.proposed) {
    const changes = evidenceOf(db, candidate.id).filter((seen) => seen.kind === 'change');
    if (changes.length > 0 && changes.every(({ proposed }) => proposed)) return false;
  }
  if (isOfKnownPlace || isAsExact(candidate.parentId, parentId, gazetteer)) return true;
  // The decision was about a name that no page had placed so exactly: this may be a namesake.
  if (candidate.status !== 'rejected') return false;
  const reason = db
    .sql<RejectReason | null>('SELECT reason FROM decisions WHERE candidate_id = ? AND NOT undone ORDER BY id DESC')
    .pluck()
    .get(candidate.id);
  return claim.kind === 'mention' || reason === 'not-a-place' || reason === 'wrong-name';
}

function evidenceOf(db: Database, candidateId: number): Claim[] {
  return db
    .sql<string>(
      'SELECT body FROM decisions JOIN decision_evidence ON decision_id = id WHERE candidate_id = ? AND NOT undone',
    )
    .pluck()
    .all(candidateId)
    .map((body) => JSON.parse(body));
}
