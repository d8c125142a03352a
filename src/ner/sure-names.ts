import type { Zone } from '../domain/claim.js';
import type { Mention } from '../domain/mention.js';
import type { TextBlock } from '../page/blocks.js';
import type { Tagger } from './tagger.js';

const SURE = 0.8;
/** What a page is about stands in these, so less confidence will do. */
const PROMINENT_ZONES: ReadonlySet<Zone> = new Set(['title', 'heading', 'cell']);
const SURE_IF_PROMINENT = 0.5;
/** A name that only the rest of the page vouches for stays below the names that are surest by themselves. */
const MAX_BORROWED_CONFIDENCE = 0.85;
/** Two characters often meet by chance, or inside another word (中山 in 孙中山), so the model may still refuse them. */
const MIN_SHORT_NAME_PROBABILITY = 0.002;
const OPENS_MASK = 0x1fff;

/** The names that a page is sure of, to be found wherever else they stand on it. */
export class SureNames {
  private readonly surestByName = new Map<string, Mention>();
  /** By the first two code units of the folded names, longest first. */
  private readonly lengthsByOpening = new Map<number, number[]>();
  /** By the low bits of a code unit: whether a name may start with it. Most characters start none. */
  private readonly opens = new Uint8Array(OPENS_MASK + 1);

  constructor(
    private readonly tagger: Tagger,
    blocks: readonly TextBlock[],
    mentions: readonly Mention[][],
  ) {
    blocks.forEach(({ folded, zone }, index) => {
      for (const mention of mentions[index]) {
        const isSure = mention.confidence >= (PROMINENT_ZONES.has(zone) ? SURE_IF_PROMINENT : SURE);
        if (isSure && mention.name.length > 1) this.add(folded.slice(mention.start, mention.end), mention);
      }
    });
  }

  private add(name: string, mention: Mention): void {
    const known = this.surestByName.get(name);
    if (known === undefined || mention.confidence > known.confidence) this.surestByName.set(name, mention);
    this.opens[name.charCodeAt(0) & OPENS_MASK] = 1;
    const lengths = this.lengthsByOpening.get(openingAt(name, 0)) ?? [];
    if (lengths.includes(name.length)) return;
    this.lengthsByOpening.set(
      openingAt(name, 0),
      [...lengths, name.length].sort((a, b) => b - a),
    );
  }

  /** The block's own mentions, with the page's names added, and put in the place of less sure ones that they overlap. */
  findIn(block: TextBlock, own: readonly Mention[]): Mention[] {
    const found: Mention[] = [];
    let next = 0;
    for (let at = 0; at < block.folded.length; ) {
      const mention = this.opens[block.folded.charCodeAt(at) & OPENS_MASK] ? this.nameAt(block, at, own, next) : null;
      if (mention !== null) {
        found.push(mention);
        while (next < own.length && own[next].start < mention.end) next++;
        at = mention.end;
      } else if (next < own.length && own[next].start === at) {
        found.push({ ...own[next] });
        at = own[next++].end;
      } else {
        at++;
      }
    }
    return found;
  }

  /** `own[next]` is the first of the block's own mentions that starts at `start` or later. */
  private nameAt({ text, folded }: TextBlock, start: number, own: readonly Mention[], next: number): Mention | null {
    const lengths = start + 1 < folded.length ? this.lengthsByOpening.get(openingAt(folded, start)) : undefined;
    if (lengths === undefined) return null;
    for (const length of lengths) {
      const end = start + length;
      const surest = end <= folded.length ? this.surestByName.get(folded.slice(start, end)) : undefined;
      if (surest === undefined) continue;
      const confidence = Math.min(surest.confidence, MAX_BORROWED_CONFIDENCE);
      const rivals = own.slice(next, next + length).filter((mention) => mention.start < end);
      if (rivals[0]?.start === start && rivals[0].end === end) {
        const [same] = rivals;
        return { ...same, type: same.type ?? surest.type, confidence: Math.max(same.confidence, confidence) };
      }
      if (rivals.some((rival) => rival.confidence >= confidence || rival.end > end)) continue;
      if (length === 2 && this.tagger.probabilityOf(text, { start, end }) < MIN_SHORT_NAME_PROBABILITY) continue;
      return { name: text.slice(start, end), start, end, type: surest.type, confidence };
    }
    return null;
  }
}

/** Kept to 30 bits, which the engine stores without allocating; a clash only costs a look-up. */
function openingAt(text: string, at: number): number {
  return (text.charCodeAt(at) << 14) ^ text.charCodeAt(at + 1);
}
