import { hasHan } from './characters.js';

const MAX_NAME_LENGTH = 40;
const SENTENCE_MARK = /[。，,；;！!？?：:|<>=\p{Cc}\p{Cs}]/u;
const BAD_EDGE = /^[\s、.·)）》”」/—-]|[\s、.·(（《“「/—-]$/;
const BRACKETS = ['(（', ')）', '《', '》', '“「', '”」'];

/** Whether a text has the shape of one name. It says nothing of whether such a place exists. */
export function isPlausibleName(name: string): boolean {
  if (name.length > MAX_NAME_LENGTH || !hasHan(name)) return false;
  return !SENTENCE_MARK.test(name) && !BAD_EDGE.test(name) && bracketsPair(name);
}

function bracketsPair(name: string): boolean {
  if (!/[(（)）《》“「”」]/.test(name)) return true;
  const counts = BRACKETS.map((marks) => [...name].filter((character) => marks.includes(character)).length);
  return counts.every((count, index) => count === counts[index ^ 1]);
}
