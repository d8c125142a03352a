import type { PlaceType } from '../domain/place.js';
import { foldText } from '../text/fold.js';
import { readLexicon } from '../text/lexicon.js';

interface EndingGroup {
  type: PlaceType;
  /** Endings of one group behave alike in a sentence. */
  group: string;
  endings: string[];
}

export function endingGroups(): EndingGroup[] {
  return readLexicon('generic-endings.txt').map(({ fields: [type, group, ...endings] }) => ({
    type: type as PlaceType,
    group,
    endings,
  }));
}

const MAX_ENDING_LENGTH = 7;
let typeOfEnding: Map<string, PlaceType> | undefined;

/** The census class that a name's generic ending (通名) points to. A note in brackets after it is passed over. */
export function placeTypeOf(name: string): PlaceType | null {
  typeOfEnding ??= new Map(endingGroups().flatMap(({ type, endings }) => endings.map((ending) => [ending, type])));
  const folded = foldText(name);
  const note = folded.endsWith(')') ? folded.lastIndexOf('(') : -1;
  const stem = note > 0 ? folded.slice(0, note) : folded;
  for (let length = Math.min(MAX_ENDING_LENGTH, stem.length); length > 0; length--) {
    const type = typeOfEnding.get(stem.slice(-length));
    if (type !== undefined) return type;
  }
  return note > 0 && folded.endsWith('店)') ? 'institution' : null;
}
