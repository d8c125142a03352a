import { foldText } from '../../text/fold.js';
import { type Leaf, valueStartOf } from './leaves.js';

/** How much text around a leaf makes a field's value: `地址：人民路1号` has a label to cut. */
export const EXTENTS = ['text', 'after-label', 'line', 'line-after-label'] as const;
export type Extent = (typeof EXTENTS)[number];

const MAX_VALUE_LENGTH = 5_000;

export function textAt({ text, valueStart, block }: Leaf, extent: Extent): string {
  if (extent === 'text') return text;
  if (extent === 'after-label') return text.slice(valueStart);
  return block.text.slice(extent === 'line' ? 0 : valueStartOf(block.folded));
}

/** Equal for two spellings of one value. */
export function valueKey(text: string): string {
  return foldText(text.slice(0, MAX_VALUE_LENGTH)).replace(/[\s:]+/g, '');
}

/** The leaves that hold any of the values, at the first extent that finds one; null if none does. */
export function findValues(
  leaves: readonly Leaf[],
  values: readonly string[],
): { extent: Extent; at: number[] } | null {
  const keys = new Set(values.map(valueKey));
  const lengths = [...keys].map(({ length }) => length);
  const [shortest, longest] = [lengths.reduce((a, b) => Math.min(a, b)), lengths.reduce((a, b) => Math.max(a, b))];
  const matches = (text: string): boolean =>
    text.length >= shortest &&
    (text.length <= 2 * longest + 4 || longest > MAX_VALUE_LENGTH / 2) &&
    keys.has(valueKey(text));
  for (const extent of EXTENTS) {
    const at = [...leaves.keys()].filter(
      (index) =>
        (!extent.startsWith('line') || opensValue(leaves, index, extent)) && matches(textAt(leaves[index], extent)),
    );
    if (at.length > 0) return { extent, at };
  }
  return null;
}

/** Of a value that spans a line, the first leaf stands for it. */
function opensValue(leaves: readonly Leaf[], index: number, extent: Extent): boolean {
  const { block, isLabel } = leaves[index];
  const isFirst = leaves[index - 1]?.block !== block;
  if (extent === 'line') return isFirst;
  return isFirst ? !isLabel : leaves[index - 1].isLabel && leaves[index - 2]?.block !== block;
}
