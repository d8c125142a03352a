import { isPlaceholderDivision } from '../domain/division-code.js';
import type { Mention } from '../domain/mention.js';
import { isPlausibleName } from '../ner/validity.js';
import type { TextBlock } from '../page/blocks.js';
import { mentionAt } from '../spatial/relations/recover-names.js';
import type { Field } from './fields.js';

const LISTED_CONFIDENCE = 0.95;

/** Directories list a place under the name of its committee or office: 青石村民委员会 is 青石村. */
const OFFICE = /(?<=村)村?(?:民委员会|委会)$|(?<=社区|嘎查)(?:[居村]民?委员?会|委员会)$|(?<=街道|地区)办事处$/;

/** The mentions in each block of a table's name column: the whole cell, wherever the row shows it to be a place. */
export function listedNames(blocks: readonly TextBlock[], fields: ReadonlyMap<number, Field>): Map<number, Mention[]> {
  const names = new Map<number, Mention[]>();
  for (const { role, nameBlock } of fields.values()) {
    if (nameBlock === null || role === 'name' || names.has(nameBlock)) continue;
    const { text, folded } = blocks[nameBlock];
    const mention = mentionAt(text, { start: 0, end: OFFICE.exec(folded)?.index ?? text.length }, LISTED_CONFIDENCE);
    // Statisticians add 虚拟社区 to make their codes complete.
    if (isPlaceholderDivision(folded) || folded.includes('虚拟')) names.set(nameBlock, []);
    else if (isPlausibleName(mention.name) && (mention.type !== null || role === 'code' || folded.endsWith('址')))
      names.set(nameBlock, [mention]);
  }
  return names;
}
