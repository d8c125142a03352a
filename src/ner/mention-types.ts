import type { Mention } from '../domain/mention.js';
import type { PlaceType } from '../domain/place.js';
import { foldText } from '../text/fold.js';
import { readLexicon } from '../text/lexicon.js';
import type { Dictionary } from './dictionary.js';
import { placeTypeOf } from './place-type.js';

/** After a list of names: 等14个行政村. */
const COUNTED_KIND = /等?[\d一二两三四五六七八九十]{1,3}[个個座条條][\u4e00-\u9fff]{1,4}?(?=[，,。；;、和及\s]|$)/y;
/** After one name: ，是一座依山而建的古镇。 */
const STATED_KIND = /[，,]?是[^，,。；;]{1,28}(?=[，,。；;]|$)/y;
const LIST_JOINS = '、和及与與';
/** In a longer name, the last character is a true generic ending; in 青山 or 双溪 it may be a village's name. */
const MAX_BARE_NAME_LENGTH = 3;

/** Gives each mention its census class: by what the sentence calls it, by the dictionary, or by its ending. */
export function typeMentions(text: string, mentions: Mention[], dictionary: Dictionary): void {
  let listType: PlaceType | null = null;
  for (let index = mentions.length - 1; index >= 0; index--) {
    const mention = mentions[index];
    const continuesList = mentions[index + 1]?.start === mention.end + 1 && LIST_JOINS.includes(text[mention.end]);
    if (!continuesList) listType = kindAt(COUNTED_KIND, text, mention.end);
    const ownType = dictionary.isDivision(mention.name) ? 'division' : placeTypeOf(mention.name);
    mention.type =
      mention.name.length <= MAX_BARE_NAME_LENGTH && listType !== null
        ? listType
        : (ownType ?? listType ?? kindAt(STATED_KIND, text, mention.end));
  }
}

let typeOfNoun: Map<string, PlaceType> | undefined;

function kindAt(pattern: RegExp, text: string, offset: number): PlaceType | null {
  pattern.lastIndex = offset;
  const match = pattern.exec(text);
  if (match === null) return null;
  typeOfNoun ??= new Map(
    readLexicon('place-kinds.txt').flatMap(({ fields: [type, ...nouns] }) =>
      nouns.map((noun) => [noun, type as PlaceType]),
    ),
  );
  const words = foldText(match[0]).replace(/之一$/, '');
  return typeOfNoun.get(words.slice(-3)) ?? typeOfNoun.get(words.slice(-2)) ?? placeTypeOf(words);
}
