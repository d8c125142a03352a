import type { NameClaim } from '../domain/claim.js';
import type { Mention, Span } from '../domain/mention.js';
import { placeTypeOf } from '../ner/place-type.js';
import { isPlausibleName } from '../ner/validity.js';
import type { Clause } from '../spatial/relations/clauses.js';
import { looksLikeName } from '../spatial/relations/recover-names.js';
import { type Subject, WHEN_OR_WHO } from '../spatial/relations/subjects.js';
import { foldText, nameKey } from '../text/fold.js';
import type { Topic } from './outline.js';
import { confidenceOf, evidenceOf, isHistorical, type Reading, surestOfEach } from './reading.js';

const MAX_LISTED_NAMES = 12;
const MAX_UNQUOTED_LENGTH = 12;
const MIN_CONFIDENCE = 0.5;

const AFTER_CUE = /(?:[之其它]?为|作|做|叫做?|是|有)?:? ?/y;
const QUOTED = /[“「『"‘]([^“”「」『』"‘’]{1,20})[”」』"’]/y;
const UNQUOTED = /[^、,。;:!?()[\]“”「」"或 …/]+?(?=[、,。;:!?()[\] …/]|或|等|(?<=..)[和及与]..|$)/y;
const SEPARATOR = /(?:\([^()]{0,30}\))?(?: ?[、/] ?|或者?|以?及|和|与|(?=[“「]))/y;
const FIELD_SEPARATOR = /(?:\([^()]{0,30}\))?[、,;/ ]+/y;

/** 古称 and 唐代称 give a name that no living person has used, as 原名 does not. */
const ANCIENT_CUE = /[古昔代朝秦汉隋唐宋]时?[称名]$/;
/** Praise that pages list among names. */
const EPITHET = /^天下|第[一二三](?:.?关|.?[山泉楼城村极])$|之[都乡城岛]$|明珠$|屋脊$/;

/** The names that a page gives a place besides its main one, in prose and in labelled fields. */
export function otherNameClaims(reading: Reading): NameClaim[] {
  const claims: NameClaim[] = [];
  const add = (
    owner: Topic,
    nameKind: NameClaim['nameKind'],
    blockIndex: number,
    cue: Span | null,
    others: Span[],
  ): void => {
    const { name, type } = owner.mention;
    const { blocks } = reading.page;
    const said = cue
      ? blocks[blockIndex].folded.slice(Math.max(0, cue.start - 2), cue.end)
      : (blocks[blockIndex - 1]?.folded ?? '');
    const isAncient = ANCIENT_CUE.test(said) || (cue !== null && isHistorical(reading, blockIndex, cue));
    for (const span of others) {
      const other = blocks[blockIndex].text.slice(span.start, span.end);
      // An ending such as 湖 shows that the sentence still speaks of a place.
      const isTyped = placeTypeOf(other) !== null;
      if (!isTyped && type === null && reading.gazetteer.placesNamed(name).length === 0) continue;
      // Only divisions go by one character, and 广州俗称麻鹰 in mid-sentence tells what people there call something.
      if (other.length === 1 && type !== 'division' && reading.gazetteer.placesNamed(name).length === 0) continue;
      if (!isTyped && owner.sureness < 1 && owner.mention.end === cue?.start && said.endsWith('俗称')) continue;
      const confidence = confidenceOf(
        0.9 * owner.sureness * (isTyped || owner.sureness > 0.9 ? 1 : 0.8),
        owner.mention,
      );
      if (confidence < MIN_CONFIDENCE || nameKey(other) === nameKey(name) || EPITHET.test(foldText(other))) continue;
      const marks = { target: owner.blockIndex === blockIndex ? owner.mention : null, term: cue, reference: span };
      const evidence = evidenceOf(reading, blockIndex, span, marks);
      const about = reading.referents.of(name, owner.blockIndex);
      claims.push({
        kind: 'name',
        place: name,
        type,
        about,
        other,
        nameKind,
        evidence,
        method: cue ? 'grammar' : 'field',
        confidence,
        ...(isAncient && { historical: true }),
      });
    }
  };

  for (const [blockIndex, { folded, clauses, subjects }] of reading.parsed) {
    for (const [index, clause] of clauses.entries()) {
      for (let at = clause.shape.indexOf('G'); at >= 0; at = clause.shape.indexOf('G', at + 1)) {
        const cue = clause.tokens[at];
        const owner = ownerOf(clause, at, subjects[index] ?? null, subjects[index - 1] ?? null, blockIndex, reading);
        const others = namesListedAt(folded, endOfMatch(AFTER_CUE, folded, cue.end) ?? cue.end, SEPARATOR);
        if (owner) add(owner, cue.word?.role === 'former' ? 'former' : 'alias', blockIndex, cue, others);
      }
    }
  }
  for (const [blockIndex, { role }] of reading.fields) {
    const owner = reading.topics[blockIndex];
    if (owner === null || (role !== 'alias' && role !== 'former')) continue;
    add(owner, role, blockIndex, null, namesListedAt(reading.page.blocks[blockIndex].folded, 0, FIELD_SEPARATOR));
  }
  return surestOfEach(claims, ({ place, other }) => `${nameKey(place)}|${nameKey(other)}`);
}

function ownerOf(
  clause: Clause,
  cueAt: number,
  subject: Subject | null,
  earlier: Subject | null,
  blockIndex: number,
  reading: Reading,
): Topic | null {
  const here = (mention: Mention, sureness: number): Topic => ({ mention, blockIndex, sureness });
  const before = clause.tokens[cueAt - 1];
  if (before?.mention && !clause.shape.slice(0, cueAt).includes('G'))
    return here(before.mention, clause.opensSentence ? 1 : 0.9);
  let meant = subject;
  if (before?.letter === 'x' || before?.letter === 'X') {
    const words = reading.page.blocks[blockIndex].folded.slice(before.start, before.end);
    if (!WHEN_OR_WHO.test(words)) return null;
    meant = clause.tokens[cueAt - 2]?.mention
      ? { mention: clause.tokens[cueAt - 2].mention, sureness: 0.9 }
      : (subject ?? earlier);
  }
  if (meant === null) return null;
  if (meant.mention !== null) return here(meant.mention, meant.sureness);
  const topic = reading.topics[blockIndex];
  return topic && { ...topic, sureness: topic.sureness * meant.sureness };
}

function endOfMatch(sticky: RegExp, text: string, start: number): number | null {
  sticky.lastIndex = start;
  return sticky.test(text) ? sticky.lastIndex : null;
}

function namesListedAt(folded: string, from: number, separator: RegExp): Span[] {
  const names: Span[] = [];
  const text = folded.slice(from, from + MAX_LISTED_NAMES * MAX_UNQUOTED_LENGTH);
  for (let start: number | null = 0; start !== null && names.length < MAX_LISTED_NAMES; ) {
    const quotedEnd = endOfMatch(QUOTED, text, start);
    const end: number | null = quotedEnd ?? endOfMatch(UNQUOTED, text, start);
    if (end === null || (quotedEnd === null && end - start > MAX_UNQUOTED_LENGTH)) break;
    const name = quotedEnd === null ? { start, end } : { start: start + 1, end: end - 1 };
    const written = text.slice(name.start, name.end);
    // Brackets may stand in the middle of a name: 黟(yī)山.
    if (/^\([^()]*\)(?![是位和及与等或为在地坐座])\p{Script=Han}/u.test(text.slice(end))) break;
    const isName =
      separator === FIELD_SEPARATOR && placeTypeOf(written) !== null
        ? isPlausibleName(written)
        : looksLikeName(written);
    if (!isName || /[称为叫]/.test(written)) break;
    names.push({ start: from + name.start, end: from + name.end });
    start = endOfMatch(separator, text, end);
  }
  return names;
}
