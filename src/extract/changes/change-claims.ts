import type { ChangeClaim } from '../../domain/claim.js';
import { type Mention, unknownReferent } from '../../domain/mention.js';
import type { WorldDate } from '../../domain/place.js';
import { placeTypeOf } from '../../ner/place-type.js';
import type { TextBlock } from '../../page/blocks.js';
import { datesIn } from '../../text/dates.js';
import { nameKey } from '../../text/fold.js';
import { sentenceAround } from '../../text/sentences.js';
import { evidenceOf, isHistorical, type Reading, surestOfEach } from '../reading.js';
import { actsIn, MAY_CHANGE } from './acts.js';
import { type Change, changesOf, type PlacedAct } from './changes.js';
import { documentNumberIn, type Notice, noticeOf, PROPOSED } from './notice.js';
import type { Sentence } from './units.js';

/** Longer sentences are read in parts, which bounds the patterns' cost. */
const SENTENCE = /[^。;!?]{4,400}/g;
const ASIDE = /《[^《》]{0,120}》|\((?![县地]级市?\))[^()]{0,150}\)/g;

export function changeClaims(reading: Reading): ChangeClaim[] {
  const acts: PlacedAct[] = [];
  for (const [blockIndex, block] of reading.page.blocks.entries()) {
    if (block.zone === 'chrome' || !MAY_CHANGE.test(block.folded)) continue;
    for (const sentence of sentencesOf(block, reading.mentions[blockIndex])) {
      acts.push(...actsIn(sentence).map((act) => ({ ...act, blockIndex })));
    }
  }
  if (acts.length === 0) return [];
  const notice = noticeOf(reading.page);
  const claims = episodesOf(acts, notice, reading)
    .flatMap(changesOf)
    .map((change) => claimOf(change, notice, reading));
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
    const key = notice.documentNumber === null ? (dateBefore(act, reading) ?? '') : '';
    const episode = episodes.get(key) ?? [];
    if (episode.push(act) === 1) episodes.set(key, episode);
  }
  return [...episodes.values()];
}

/** How far before its verb a change's date may stand. */
const MAX_DATE_DISTANCE = 200;

function dateBefore({ blockIndex, term }: PlacedAct, { page }: Reading): WorldDate | null {
  const before = page.blocks[blockIndex].folded.slice(Math.max(0, term.start - MAX_DATE_DISTANCE), term.start);
  // 你省1993年4月17日《…请示》 dates the request.
  return datesIn(before).findLast(({ end }) => !/^ ?的?[《〈]/.test(before.slice(end, end + 3)))?.date ?? null;
}

function claimOf({ kind, from, to, act, confidence }: Change, notice: Notice, reading: Reading): ChangeClaim {
  const { blockIndex, term } = act;
  const { text, folded, zone } = reading.page.blocks[blockIndex];
  const [fromName, toName] = [from, to].map((unit) => unit && text.slice(unit.start, unit.end));
  const place = (fromName ?? toName) as string;
  const { start, end } = sentenceAround(folded, term);
  const stated = dateBefore(act, reading);
  const isTitle = zone === 'title' || zone === 'heading' || text === reading.page.title;
  return {
    kind: 'change',
    place,
    type: placeTypeOf(place),
    about: reading.referents.of(place, blockIndex),
    change: kind,
    from: fromName,
    to: toName,
    toAbout: toName === null ? unknownReferent() : reading.referents.of(toName, blockIndex),
    date: stated ?? notice.date,
    documentNumber: documentNumberIn(text.slice(start, end), folded.slice(start, end)) ?? notice.documentNumber,
    proposed: notice.isProposal || PROPOSED.test(folded.slice(start, term.end + 1).replace(ASIDE, '')),
    evidence: evidenceOf(reading, blockIndex, term, { target: from ?? to, term, reference: from && to }),
    method: 'grammar',
    // Titles abridge, so the body's sentence is the better evidence.
    confidence: isTitle ? Math.round(confidence * 900) / 1000 : confidence,
    ...(isHistorical(reading, blockIndex, term) && { historical: true }),
  };
}
