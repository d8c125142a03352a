import { endingGroups } from '../../ner/place-type.js';
import { readLexicon } from '../../text/lexicon.js';
import { WordFinder } from '../../text/word-finder.js';

interface GenericWords {
  modifiers: WordFinder<true>;
  endings: ReadonlySet<string>;
  parts: ReadonlySet<string>;
  datums: ReadonlySet<string>;
}

/** 生态路 and 农业村 are real names; 美食街 and 办公楼 are not. */
const KIND_ENDINGS = '街楼馆区园厂站厅场';
/** Ranks and honours (百强县, 文明城市), and meetings and bodies, whose last character alone is a generic ending. */
const NO_SITE =
  /(?:直辖|[地县]级|[百十\d]强|示范(?!区)|模范|文明|先进|达标)(?:[县市区]{1,2}|城市?)$|文明(?:示范区|学校|校园)$|[二两三四五六七八九几]个[省市县区镇乡村]$|(?:[论讲]坛|(?<![村居]民)委员会)$/;

let words: GenericWords | undefined;

function load(): GenericWords {
  const rows = readLexicon('generic-words.txt');
  const withRole = (role: string): string[] =>
    rows.flatMap(({ fields }) => (fields[0] === role ? fields.slice(1) : []));
  return {
    modifiers: new WordFinder(withRole('modifier').map((word) => [word, true])),
    endings: new Set(endingGroups().flatMap(({ endings }) => endings.filter(({ length }) => length > 1))),
    parts: new Set(withRole('part')),
    datums: new Set(withRole('datum')),
  };
}

/** Whether a folded text is only a kind of place, such as 广场 or 国家地质公园. */
export function isGenericPhrase(folded: string): boolean {
  words ??= load();
  return words.endings.has(folded) || isDescribedKind(folded);
}

/** A kind of place with words that describe it. A bare ending may also be a name, as 花园 and 新城 are of townships. */
export function isDescribedKind(folded: string): boolean {
  if (NO_SITE.test(folded)) return true;
  words ??= load();
  for (
    let found = words.modifiers.longestAt(folded, 0);
    found !== null;
    found = words.modifiers.longestAt(folded, found.end)
  ) {
    const rest = folded.slice(found.end);
    if (rest.length === 1 ? KIND_ENDINGS.includes(rest) : words.endings.has(rest) && !/[路道村]$/.test(rest))
      return true;
  }
  return false;
}

/** 瓮城 and 南闸门 name a part of some place that the page has named before. */
export function isBarePart(folded: string): boolean {
  words ??= load();
  return words.parts.has(folded.replace(/^[东西南北]|景区$/g, ''));
}

/** 火星 in 火星坐标. */
export function isDatumWord(folded: string): boolean {
  words ??= load();
  return words.datums.has(folded);
}
