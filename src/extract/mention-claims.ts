import type { MentionClaim, Zone } from '../domain/claim.js';
import { parseDivisionCode } from '../domain/division-code.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Mention, Referent } from '../domain/mention.js';
import { isStrictlyWithin } from '../spatial/containment.js';
import { nameKey } from '../text/fold.js';
import { divisionAboveCode } from './field-divisions.js';
import { isFormerNameAt } from './history.js';
import { confidenceOfNewName } from './name-doubts.js';
import { evidenceOf, isHistorical, type Reading } from './reading.js';

/** How well a mention in each zone shows a reviewer what the name is. */
const ZONE_RANK: Readonly<Record<Zone, number>> = {
  body: 3,
  item: 3,
  cell: 3,
  heading: 3,
  title: 2,
  markup: 0,
  chrome: 0,
};
const MIN_SENTENCE_LENGTH = 12;
/** A shorter number in such a column is as likely a telephone's area code. */
const MIN_CODE_LENGTH = 6;

interface Uses {
  best: Mention;
  blockIndex: number;
  rank: number;
  count: number;
  isHistorical: boolean;
  code: string | undefined;
}

/**
 * One claim a name, from its best mention.
 * @param except the keys of names that other claims account for
 * @param ended the keys of names that the page says are no more
 */
export function mentionClaims(
  reading: Reading,
  except: ReadonlySet<string>,
  ended: ReadonlySet<string>,
): MentionClaim[] {
  const codes = codesByBlock(reading);
  const byName = new Map<string, Uses>();
  for (const [blockIndex, mentions] of reading.mentions.entries()) {
    const { zone, text, folded } = reading.page.blocks[blockIndex];
    for (const mention of mentions) {
      const code = codes.get(blockIndex);
      // A directory may list two villages of one name.
      const key = nameKey(mention.name) + (code ?? '');
      const isSentence = text.length >= mention.name.length + MIN_SENTENCE_LENGTH;
      const rank =
        ZONE_RANK[zone] + mention.confidence + (isSentence ? 0.2 : 0) - (reading.inHistory[blockIndex] ? 0.5 : 0);
      const uses = byName.get(key) ?? { best: mention, blockIndex, rank, count: 0, isHistorical: true, code };
      if (uses.count++ === 0) byName.set(key, uses);
      else if (rank > uses.rank) Object.assign(uses, { best: mention, blockIndex, rank });
      if (uses.isHistorical && zone !== 'chrome') {
        uses.isHistorical =
          isFormerNameAt(folded, mention.start) ||
          ((isSentence || reading.inHistory[blockIndex]) && isHistorical(reading, blockIndex, mention));
      }
    }
  }
  const subjectKey = reading.subject && nameKey(reading.subject.mention.name);
  const claims: MentionClaim[] = [];
  for (const [key, { best, blockIndex, count, isHistorical, code }] of byName) {
    const isSubject = key === subjectKey;
    if (except.has(key) && !isSubject) continue;
    const evidence = evidenceOf(reading, blockIndex, best, { target: best });
    const about = reading.referents.of(best.name, blockIndex);
    const claim: MentionClaim = {
      kind: 'mention',
      place: best.name,
      type: best.type,
      about: code === undefined ? about : referentByCode(best.name, code, about, reading.gazetteer),
      evidence,
      method: code === undefined ? 'crf' : 'directory',
      confidence: best.confidence,
      count,
      isSubject,
      ...(code !== undefined && { code }),
      ...((isHistorical || ended.has(key)) && !isSubject && evidence.zone !== 'chrome' && { historical: true }),
    };
    const isBareNew = about.placeId === null && about.ambiguousIds.length === 0 && !isSubject && code === undefined;
    claims.push(isBareNew ? { ...claim, confidence: confidenceOfNewName(claim) } : claim);
  }
  return claims;
}

/** A code spells out the divisions above its place, so it goes before what the page's words made of the name. */
function referentByCode(name: string, code: string, byName: Referent, gazetteer: GazetteerView): Referent {
  const parent = divisionAboveCode(gazetteer, code);
  if (parent === null) return byName;
  if (byName.placeId !== null && isStrictlyWithin(byName.placeId, parent.id, gazetteer)) return byName;
  const known = gazetteer
    .placesNamed(name)
    .find(({ place, matchedAs }) => place.parentId === parent.id && matchedAs !== 'short');
  return { placeId: known?.place.id ?? null, parentId: parent.id, ambiguousIds: [] };
}

/** The twelve-digit division code of each table row, by the block of the row's name. */
function codesByBlock({ fields, page }: Reading): Map<number, string> {
  const codes = new Map<number, string>();
  for (const [blockIndex, { role, nameBlock }] of fields) {
    const { folded } = page.blocks[blockIndex];
    const code = role === 'code' && folded.length >= MIN_CODE_LENGTH ? parseDivisionCode(folded) : null;
    if (code !== null && nameBlock !== null) codes.set(nameBlock, code);
  }
  return codes;
}
