import { archivedPage } from '../archive/store.js';
import type { Candidate } from '../domain/candidate.js';
import type { MentionClaim } from '../domain/claim.js';
import { ToposcoutError } from '../domain/errors.js';
import { checkName } from '../gazetteer/checks.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { placeTypeOf } from '../ner/place-type.js';
import { tagPage } from '../ner/tag-page.js';
import { loadTagger } from '../ner/tagger.js';
import { nodeAt } from '../page/blocks.js';
import { evidenceIn } from '../page/evidence.js';
import { readPage } from '../page/read.js';
import { resolvePage } from '../spatial/resolve/resolve-page.js';
import { nameKey } from '../text/fold.js';
import { addClaims, MARKED_BY_REVIEWER } from './claims.js';
import { isCountryOrContinent } from './countries.js';
import { readCandidate } from './queue.js';
import { settleUnderSameTerritory } from './settle.js';

interface MarkedName {
  contentId: number;
  /** A node of the archived page that holds the name. */
  node: number;
  name: string;
}

/** Makes a candidate of a name that the tagger missed on an archived page. */
export function markName(workspace: Workspace, { contentId, node, name: given }: MarkedName): Candidate {
  const { db, gazetteer, settings } = workspace;
  const name = given.trim();
  checkName(name);
  if (isCountryOrContinent(name))
    throw new ToposcoutError(
      'invalid',
      `${name} is a country or continent, and those are never proposed. Add it by hand.`,
    );
  const fetched = archivedPage(db, contentId);
  if (fetched === null) throw new ToposcoutError('not-found', `The archive has no page ${contentId}.`);
  const page = readPage(fetched);
  const distanceOf = (at: number): number =>
    Math.abs(nodeAt(page.blocks[at], page.blocks[at].text.indexOf(name)).start - node);
  const holding = [...page.blocks.keys()].filter((at) => page.blocks[at].text.includes(name));
  if (holding.length === 0)
    throw new ToposcoutError('invalid', `"${name}" is not on that page. Mark it as the page spells it.`);
  const blockIndex = holding.reduce((best, at) => (distanceOf(at) < distanceOf(best) ? at : best));
  const block = page.blocks[blockIndex];
  const start = block.text.indexOf(name);
  const span = { start, end: start + name.length };
  const about = resolvePage(page, tagPage(loadTagger(settings.taggerModel), page), gazetteer).of(name, blockIndex);
  const claim: MentionClaim = {
    kind: 'mention',
    place: name,
    type: placeTypeOf(name),
    about: { ...about, ambiguousIds: [] },
    evidence: { ...evidenceIn(block, span, [{ role: 'target', ...span }]), zone: 'body' },
    method: MARKED_BY_REVIEWER,
    confidence: 1,
    count: holding.length,
    isSubject: false,
  };
  db.write(() => addClaims(db, gazetteer, contentId, null, [claim]));
  settleUnderSameTerritory(workspace);
  const id = db
    .sql<number | null>(
      "SELECT max(candidate_id) FROM claims WHERE content_id = ? AND name_key = ? AND kind = 'mention'",
    )
    .pluck()
    .get(contentId, nameKey(name));
  if (!id) throw new ToposcoutError('conflict', `${name} is in the gazetteer already. Look it up there.`);
  return readCandidate(workspace, id);
}
