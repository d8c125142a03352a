import { PLACE_TYPE_LABELS, type PlaceType } from '../domain/place.js';

export const PLACE_TYPES = Object.keys(PLACE_TYPE_LABELS) as PlaceType[];

/** For a message that says what to give. */
export const PLACE_TYPE_CHOICES = PLACE_TYPES.map((type) => `${type} (${PLACE_TYPE_LABELS[type]})`).join(', ');

/** The type that a person means by its key, its census label, or one part of that, such as 旅游景点. */
export function placeTypeNamed(text: string): PlaceType | undefined {
  const word = text.trim().toLowerCase();
  return PLACE_TYPES.find((type) =>
    [type, PLACE_TYPE_LABELS[type], ...PLACE_TYPE_LABELS[type].split('、')].includes(word),
  );
}
