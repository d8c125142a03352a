import type { Mention, Span } from '../../domain/mention.js';
import { placeTypeOf } from '../../ner/place-type.js';
import { isPlausibleName } from '../../ner/validity.js';
import { isDictionaryWord } from '../../text/words.js';
import { isGenericPhrase } from './generic-phrases.js';
import type { SpatialLexicon } from './lexicon.js';
import { newToken, shapeOf, type Token } from './tokens.js';

/** The grammar says that a name stands there, and its ending that it is a place's, but no tagger confirms it. */
const RECOVERED_CONFIDENCE = 0.6;
const MAX_NAME_LENGTH = 18;
/** Up to this many characters after a tagged name are its ending (九寨沟 + 核心景区), not a name of their own. */
const MAX_ENDING_LENGTH = 5;

/** Words that tie a sentence together, and so show a run of characters to be more than a name. */
const GRAMMAR_WORDS = new RegExp(
  [
    '[的了着是在有与及等些每某这其该此它他她我你们把被让很最较更没也就还已而或但距,.:;!?、~%/]',
    // These also stand in names: 于田, 庞各庄, 那曲, 个旧, 从化, 将军山, 周至, 无为.
    '于(?![家田都洪])|各(?!庄)|那(?![曲拉坡])|个(?![旧园])|从(?![化江])|将(?![军乐台])|(?<![周乐东])至(?!圣)|(?<!无)为',
    '以[东西南北上下来]|[一两几][座处条片家所种省市县]|[二三四五六七八九][省市县]$|[\\d一二三四五六七八九十]年|之[一间]',
    '当地|附近|周边|著名|重要|主要|所属|部分|位置|面积|随后|(?:城市|地区|道路|平台)$',
  ].join('|'),
);

/** Runs of tokens that only a name can fill: a subject, a reference, or a place that a relation describes. */
const SLOTS = new RegExp(
  [
    '^(?<subject>N*x)(?=L[NxDP]|J|D[AJVE]|G|VN)',
    '(?<=[LJAV](?:Nd)?|[DN]W|^W|[LJAV](?:N*[Nx][DS]?&){1,4})N*x(?=d?D|[MVKSI&]|$)',
    '(?<=[DM]d|NDM?(?:Vd)?E)N*x(?=[ES]|$)',
    '(?<=ND)x(?=S)',
    '^N*x(?=D$)',
    'N*x(?=C?d?DM|CD)',
    '(?<=B)N*x$',
  ].join('|'),
  'g',
);
/** After a name that stands alone at the start of a sentence. */
const INTRODUCTION =
  /^ ?(?:(?:\([^()]{0,60}\),?|[,(:]) ?(?:位于|地处|[坐座]落|[又亦也俗简古旧原别本][称名]|[东西南北][起临邻至接靠]))/;
const MAX_INTRODUCTION_LENGTH = 68;

/** The first of two divisions or villages that stand as one name: 尚集乡岗朱村. */
export const FIRST_OF_CHAIN =
  /^.{2,}?[省市县区镇乡](?=[^省市县区镇乡村].+(?:[市县镇乡村]|(?<![景园发业新游护假小校片山地])区|街道)$)/;

/** The 一座 of 有一座白云寺. */
const COUNTED = /^一[座处]/;

/** The verbs that seldom open a name after a bearing, as 连 does in 东连村. */
const FACING = '临邻接靠依倚傍距至起濒抵达';
/** A name's last two characters and the next, where the last belongs to a term: 白岩村村北, 集集镇西与…. */
const RUNS_INTO_BEARING = /^(?:村村[东西南北]|[县镇乡村][东西南北][与同邻临接靠])/;

interface RecoveryContext {
  text: string;
  folded: string;
  opensSentence: boolean;
  /** Whether the rest of the page, or the gazetteer, has a place of this folded name. */
  isKnown(name: string): boolean;
}

/** Whether a run of characters could be a name: no clause, and more than a word such as 广场. */
export function looksLikeName(folded: string): boolean {
  return (
    folded.length <= MAX_NAME_LENGTH &&
    isPlausibleName(folded) &&
    !isGenericPhrase(folded) &&
    !GRAMMAR_WORDS.test(folded)
  );
}

export function mentionAt(text: string, { start, end }: Span, confidence: number = RECOVERED_CONFIDENCE): Mention {
  const name = text.slice(start, end);
  return { name, start, end, type: placeTypeOf(name), confidence };
}

/** Turns the tokens of names that the tagger missed or cut short into name tokens, and returns those names. */
export function recoverNames(tokens: Token[], context: RecoveryContext, lexicon: SpatialLexicon): Mention[] {
  const { text, folded, isKnown } = context;
  return slotsIn(tokens, context)
    .reverse()
    .flatMap(([from, to]) => {
      const rest = tokens[to - 1];
      const restText = folded.slice(rest.start, rest.end);
      if (to - from === 1 && lexicon.pronouns.test(restText)) return [];
      const isEnding =
        to - from > 1 && (restText.length <= MAX_ENDING_LENGTH ? !isKnown(restText) : isGenericPhrase(restText));
      const first = isEnding ? to - 2 : to - 1;
      const start = tokens[first].start + (first === to - 1 && COUNTED.test(restText) ? 2 : 0);
      const mention = mentionAt(text, { start, end: rest.end });
      const name = folded.slice(mention.start, mention.end);
      if (name.length < 2 || lexicon.adverbs.test(restText)) return [];
      // Two characters with a place's ending are mostly a common noun: 高原, 大海.
      const isTyped = mention.type !== null && name.length > 2 && looksLikeName(name);
      if (!isTyped && (name.length > MAX_NAME_LENGTH || !isKnown(name))) return [];
      const cut = start + (FIRST_OF_CHAIN.exec(name)?.[0].length ?? 0);
      const links =
        cut === start
          ? [mention]
          : [mentionAt(text, { start, end: cut }), mentionAt(text, { start: cut, end: rest.end })];
      tokens.splice(
        first,
        to - first,
        ...links.map((link) => ({ ...newToken('N', link.start, link.end), mention: link })),
      );
      return links;
    });
}

function slotsIn(
  tokens: readonly Token[],
  { folded, opensSentence, isKnown }: RecoveryContext,
): [from: number, to: number][] {
  const shape = shapeOf(tokens);
  if (/^N*x$/.test(shape)) {
    const { end } = tokens.at(-1) as Token;
    const isIntroduced =
      INTRODUCTION.test(folded.slice(end, end + MAX_INTRODUCTION_LENGTH)) || (shape !== 'x' && folded[end] === ':');
    return opensSentence && isIntroduced ? [[0, shape.length]] : [];
  }
  // Much that is no place stands before 是, so only a known name counts there.
  const isDefined = opensSentence && shape.startsWith('xE') && isKnown(folded.slice(tokens[0].start, tokens[0].end));
  if (isDefined) return [[0, 1]];
  if (!shape.includes('x') || !/[LJAVGDB]/.test(shape)) return [];
  return [...shape.matchAll(SLOTS)].flatMap(({ 0: letters, index: from, groups }) => {
    const to = from + letters.length;
    const verb = groups?.subject || from === 0 ? tokens[to] : tokens[from - 1];
    // 在 and 到 also stand around much that is no place.
    const isWeak = '在到至'.includes(folded.slice(verb.start, verb.end));
    return !isWeak || /^(?:d?DM|LN+d?D)/.test(shape.slice(to)) || shape[from - 2] === 'D' ? [[from, to]] : [];
  });
}

/** A tagged name without a term that the tagger took into it (西临洛溪岛, 敦煌市东南); null if no name is left. */
export function withoutTerms(
  mentions: readonly Mention[],
  index: number,
  text: string,
  folded: string,
  lexicon: SpatialLexicon,
): Mention | null {
  const mention = mentions[index];
  let { start, end } = mention;
  const followsName = mentions[index - 1]?.end === start;
  const nextStart = mentions[index + 1]?.start;
  const opening = lexicon.words.longestAt(folded, start, end);
  if (opening?.end === end) return opening.value.role === 'ignore' ? mention : null;
  const isBearingFirst = opening?.value.role === 'compass';
  // 西临 and 东望 before a name, and the 城西 of 苏州城西, are terms.
  if (
    isBearingFirst &&
    end - opening.end === 1 &&
    lexicon.words.longestAt(folded, opening.end, end)?.value.role === 'facing' &&
    nextStart === end
  )
    return null;
  if (followsName && /^城[东西南北]{1,2}$/.test(folded.slice(start, end)) && !/[区街镇乡村]/.test(folded.charAt(end)))
    return null;
  if (isBearingFirst && followsName && isRiverBehindBearing(folded.slice(start, end), opening.end - start)) {
    start = opening.end;
  } else if (isBearingFirst && end - opening.end > 2 && FACING.includes(folded[opening.end])) {
    start = opening.end + 1;
  }
  if (end - start > 3 && RUNS_INTO_BEARING.test(folded.slice(end - 2, end + 1))) end--;
  for (let at = start + 2; at < end; at++) {
    const found = lexicon.words.longestAt(folded, at);
    if (found === null || found.end - at < 2) continue;
    const { role } = found.value;
    const word = folded.slice(at, found.end);
    // 北头, 西坡 and 东门外 end many villages' own names.
    const isBearing = role === 'compass' && found.end >= end && !/[外头角坡源首]$/.test(word);
    if (role === 'seat' && found.end === end && /^(?:县城|市中心)/.test(word)) end = at + 1;
    else if (isBearing || ['locate', 'alias', 'former'].includes(role) || (role === 'verb' && word.length > 2))
      end = at;
  }
  return start === mention.start && end === mention.end ? mention : mentionAt(text, { start, end }, mention.confidence);
}

/** In 洛阳市南郊伊河, the dictionary has the river without the bearing. */
function isRiverBehindBearing(name: string, bearingLength: number): boolean {
  const river = name.slice(bearingLength);
  return /^.+[江河]$/.test(river) && isDictionaryWord(river) && !isDictionaryWord(name);
}

/** Both lists in one order; a name of `added` replaces those that it overlaps. */
export function withMentions(mentions: readonly Mention[], added: readonly Mention[]): readonly Mention[] {
  if (added.length === 0) return mentions;
  const merged: Mention[] = [];
  let next = 0;
  for (const mention of added.toSorted((a, b) => a.start - b.start)) {
    if (mention.start < (merged.at(-1)?.end ?? 0)) continue;
    for (; next < mentions.length && mentions[next].start < mention.end; next++) {
      if (mentions[next].end <= mention.start) merged.push(mentions[next]);
    }
    merged.push(mention);
  }
  return merged.concat(mentions.slice(next));
}
