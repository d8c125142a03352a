import type { SourcedClaim, Verdict } from '../domain/candidate.js';
import { ToposcoutError } from '../domain/errors.js';
import type { PlaceSummary } from '../domain/place.js';
import type { Editor } from '../gazetteer/editor.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { applyProposal, mergedInto, withEdits } from './apply.js';
import { placeMeant } from './late-match.js';
import { isOvertaken } from './overtaken.js';
import { type Proposal, proposalOf } from './proposal.js';

interface Acceptance {
  candidate: { id: number; name: string; topic: string; parentId: number | null };
  verdict: Extract<Verdict, { action: 'accept' | 'merge' }>;
  claims: readonly SourcedClaim[];
  /** Nobody is looking at this one candidate. */
  isBulk: boolean;
}

/** Checks a candidate against the gazetteer as it is now, mid-batch too, and carries it out. Gives the place's id. */
export function accept(
  workspace: Workspace,
  editor: Editor,
  { candidate, verdict, claims: all, isBulk }: Acceptance,
): number {
  const { gazetteer } = workspace;
  const { id } = candidate;
  const refusal = (cause: string): Error =>
    new ToposcoutError('conflict', `Candidate ${id} (${candidate.name}) ${cause}`);
  const edits = verdict.action === 'accept' ? (verdict.edits ?? {}) : {};
  const claims = all.filter((claim) => !edits.withoutClaimIds?.includes(claim.id));
  if (claims.length === 0) throw refusal('has no evidence left. Reject it.');

  let proposal = proposalOf(candidate.topic, candidate.parentId, claims, gazetteer);
  if (isBulk && proposal.proposed) throw refusal('is only put forward so far (拟命名, 公示). Decide it by itself.');
  proposal =
    verdict.action === 'merge'
      ? mergedInto(proposal, verdict.placeId, gazetteer)
      : withEdits(proposal, edits, gazetteer);
  if (proposal.ambiguousIds.length > 0) {
    throw refusal(
      `may mean place ${proposal.ambiguousIds.join(' or ')}. Choose with: toposcout review merge ${id} --into PLACE`,
    );
  }
  const existing = proposal.place === null && !wasSplit(workspace, id) ? knownMeanwhile(proposal, workspace) : null;
  if (existing !== null && (edits.name ?? edits.value ?? edits.parentId) !== undefined) {
    throw refusal(
      `would be a second ${existing.place.name} there. Use: toposcout review merge ${id} --into ${existing.place.id}`,
    );
  }
  if (existing !== null)
    proposal = {
      ...mergedInto(existing.proposal, existing.place.id, gazetteer),
      ...(edits.location && { location: proposal.location }),
    };
  const record = proposal.place && gazetteer.get(proposal.place.id);
  if (record && isOvertaken(record, proposal, claims, gazetteer)) {
    throw refusal('is older than what the gazetteer knows. Reject it, or edit the place itself.');
  }
  return applyProposal(editor, proposal, claims, gazetteer);
}

/** A reviewer has said that it is not its namesake. */
function wasSplit({ db }: Workspace, candidateId: number): boolean {
  return db.sql('SELECT 1 FROM claims WHERE candidate_id = ? AND pinned').get(candidateId) !== undefined;
}

/** The place that it would make, if that exists by now: an earlier candidate of the batch may have made it. */
function knownMeanwhile(
  proposal: Proposal,
  { gazetteer }: Workspace,
): { place: PlaceSummary; proposal: Proposal } | null {
  const { name, value, kind, parentId, location } = proposal;
  const named = (text: string): PlaceSummary | null =>
    placeMeant(text, { placeId: null, parentId, ambiguousIds: [] }, gazetteer, location ?? undefined);
  const place = named(name);
  if (place !== null) return place.validTo === null || kind !== 'new' ? { place, proposal } : null;
  const renamed = kind === 'rename' && value !== null ? named(value) : null;
  return (
    renamed && {
      place: renamed,
      proposal: { ...proposal, kind: 'name', name: renamed.name, value: name, otherNames: [{ name, kind: 'former' }] },
    }
  );
}
