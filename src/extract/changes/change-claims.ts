import type { ChangeClaim, RelationClaim } from '../../domain/claim.js';
import { type Mention, unknownReferent } from '../../domain/mention.js';
import type { WorldDate } from '../../domain/place.js';
import { placeTypeOf } from '../../ner/place-type.js';
import type { TextBlock } from '../../page/blocks.js';
import { datesIn } from '../../text/dates.js';
import { foldText, nameKey } from '../../text/fold.js';
import { sentenceAround } from '../../text/sentences.js';
import { isLongAgo } from '../history.js';
import { evidenceOf, isHistorical, type Reading, surestOfEach } from '../reading.js';
import { actsIn } from './acts.js';
import { type Change, changesOf, type PlacedAct } from './changes.js';
import { MAY_CHANGE } from './forms.js';
import { listedNamings } from './namings.js';
import { DOCUMENT_TITLE, documentNumberIn, NAMING_TITLE, type Notice, noticeOf, PROPOSED } from './notice.js';
import { NamedDivisions } from './retyping.js';
import type { Sentence, Unit } from './units.js';

/** Longer sentences are read in parts, which bounds the patterns' cost. */
const SENTENCE = /[^。;!?]{4,400}/g;
const ASIDE = /《[^《》]{0,120}》|\((?![^()]{0,8}[更改]名)[^()]{0,150}\)/g;

export function changeClaims(reading: Reading, relations: readonly RelationClaim[]): ChangeClaim[] {
  const acts: PlacedAct[] = [];
  const isOfficial = DOCUMENT_TITLE.test(foldText(reading.page.title));
  const divisions = new NamedDivisions(reading);
  for (const [blockIndex, block] of reading.page.blocks.entries()) {
    if (block.zone === 'chrome' || !MAY_CHANGE.test(block.folded)) continue;
    for (const sentence of sentencesOf(block, reading.mentions[blockIndex])) {
      for (const act of actsIn(sentence, isOfficial)) {
        acts.push({ ...(act.verb === 'retype' ? divisions.renamingOf(act, block.folded) : act), blockIndex });
      }
    }
  }
  const { title, blocks } = reading.page;
  if (acts.length === 0 && !NAMING_TITLE.test(foldText(title))) return [];
  const notice = noticeOf(reading.page);
  // Titles abridge (撤销萧山市余杭市设立…), so they count only where the text says nothing.
  const inText = acts.filter(
    ({ blockIndex }) => blocks[blockIndex].zone !== 'title' && !title.startsWith(blocks[blockIndex].text),
  );
  const stated = episodesOf(inText.length > 0 ? inText : acts, notice, reading).flatMap(changesOf);
  const changes = [...stated, ...(notice.isNaming ? listedNamings(reading, relations, stated) : [])];
  const claims = changes.map((change) => claimOf(change, notice, reading));
  const endedAt = new Map(
    claims.flatMap(({ change, from, date }) => (change === 'transfer' ? [] : [[from, date ?? '']])),
  );
  for (const claim of claims) {
    // A chronicle goes on to tell what became of the new place.
    if (claim.to !== null && (endedAt.get(claim.to) ?? '') > (claim.date ?? '')) claim.historical = true;
  }
  return surestOfEach(claims, ({ from, to }) => `${nameKey(from ?? '')}|${nameKey(to ?? '')}`);
}

function* sentencesOf({ folded }: TextBlock, mentions: readonly Mention[]): Generator<Sentence> {
  const plain = folded.replace(ASIDE, (aside) => ' '.repeat(aside.length));
  let next = 0;
  for (const { 0: text, index: offset } of plain.matchAll(SENTENCE)) {
    const first = next;
    while (next < mentions.length && mentions[next].start < offset + text.length) next++;
    if (MAY_CHANGE.test(text)) yield { text, offset, mentions: mentions.slice(first, next) };
  }
}

/** A notice tells of one reform; a chronicle of one for each date that it gives. */
function episodesOf(acts: readonly PlacedAct[], notice: Notice, reading: Reading): PlacedAct[][] {
  const episodes = new Map<string, PlacedAct[]>();
  for (const act of acts) {
    const key = notice.isDocument ? '' : (dateBefore(act, notice, reading) ?? '');
    const episode = episodes.get(key) ?? [];
    if (episode.push(act) === 1) episodes.set(key, episode);
  }
  return [...episodes.values()];
}

/** How far before its verb a change's date may stand. */
const MAX_DATE_DISTANCE = 200;

/** A chronicle's date holds for the sentences after it. A document's earlier dates are those of what it answers. */
function dateBefore({ blockIndex, term }: PlacedAct, { isDocument }: Notice, { page }: Reading): WorldDate | null {
  const before = page.blocks[blockIndex].folded.slice(Math.max(0, term.start - MAX_DATE_DISTANCE), term.start);
  const text = isDocument ? before.slice(before.lastIndexOf('。') + 1) : before;
  return datesIn(text).findLast(({ end }) => !/^ ?的?[《〈]/.test(text.slice(end, end + 3)))?.date ?? null;
}

function claimOf({ kind, from, to, act, confidence }: Change, notice: Notice, reading: Reading): ChangeClaim {
  const { blockIndex, term } = act;
  const { text, folded } = reading.page.blocks[blockIndex];
  const [fromName, toName] = [from, to].map(
    (unit) => unit && reading.page.blocks[unit.blockIndex ?? blockIndex].text.slice(unit.start, unit.end),
  );
  const place = (fromName ?? toName) as string;
  const { start, end } = sentenceAround(folded, term);
  const inBlock = (unit: Unit | null): Unit | null => ((unit?.blockIndex ?? blockIndex) === blockIndex ? unit : null);
  const stated = dateBefore(act, notice, reading);
  const about = reading.referents.of(place, blockIndex);
  // In a history section, only a change to a place that the gazetteer still has is news to it.
  const isPast = reading.inHistory[blockIndex]
    ? from !== null && about.placeId === null
    : isHistorical(reading, blockIndex, term);
  const isRecalled = !notice.isDocument && (isPast || isLongAgo(stated, folded.slice(start, end)));
  return {
    kind: 'change',
    place,
    type: placeTypeOf(place),
    about,
    change: kind,
    from: fromName,
    to: toName,
    toAbout: toName === null ? unknownReferent() : reading.referents.of(toName, blockIndex),
    date: stated ?? notice.date,
    documentNumber: documentNumberIn(text.slice(start, end), folded.slice(start, end)) ?? notice.documentNumber,
    proposed: notice.isProposal || PROPOSED.test(folded.slice(start, term.end + 1).replace(ASIDE, '')),
    evidence: evidenceOf(reading, blockIndex, term, {
      target: inBlock(from ?? to),
      term: term === (from ?? to) ? null : term,
      reference: from && inBlock(to),
    }),
    method: 'grammar',
    confidence: notice.isDocument ? confidence : Math.round(confidence * (stated === null ? 700 : 850)) / 1000,
    ...(isRecalled && { historical: true }),
  };
}
