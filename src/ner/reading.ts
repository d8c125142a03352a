import * as characters from './characters.js';
import * as dictionaries from './dictionary.js';

// Copied so that V8 can fold them into the loops.
const { CHARACTER_KINDS, DIGIT, EDGE, LETTER, MARK, MAX_RUN_LENGTH, PLAIN_UNITS } = characters;
const { costOf, endingClassOf, placeClassOf } = dictionaries;

/** Features look this far past either end of a run. */
export const MARGIN = 3;
export const CAPACITY = MAX_RUN_LENGTH + 2 * MARGIN;
const UNKNOWN_WORD_COST = 150;
const MAX_NOTED_LENGTH = 7;

/** Parts of speech that the dictionary does not give: this plus the kind of character. */
const FIRST_KIND_TAG = 58;

/** A match, as one number: longer matches compare as greater. */
function match(length: number, wordClass: number): number {
  return (Math.min(length, MAX_NOTED_LENGTH) << 5) | wordClass;
}

/**
 * One run of text as the dictionary reads it: its most probable words, and every listed place and generic ending in
 * it. Arrays by character begin at `MARGIN`, and are reused.
 */
export class Reading {
  readonly units = new Uint16Array(CAPACITY);
  /** The longest listed place that starts at, ends at or passes through each character; 0 for none. */
  readonly placeFrom = new Uint8Array(CAPACITY);
  readonly placeTo = new Uint8Array(CAPACITY);
  readonly placeThrough = new Uint8Array(CAPACITY);
  /** The same for generic endings. */
  readonly endingFrom = new Uint8Array(CAPACITY);
  readonly endingTo = new Uint8Array(CAPACITY);
  readonly endingThrough = new Uint8Array(CAPACITY);
  /** By word, from `MARGIN` too: where it starts, its node in the dictionary, and its packed facts. */
  readonly wordStarts = new Int32Array(CAPACITY);
  readonly wordIds = new Int32Array(CAPACITY);
  readonly wordFacts = new Int32Array(CAPACITY);
  /** Just past the last character, and the last word. */
  end = MARGIN;
  wordsEnd = MARGIN;

  private readonly restCosts = new Int32Array(CAPACITY);
  private readonly bestEnds = new Int32Array(CAPACITY);
  private readonly bestNodes = new Int32Array(CAPACITY);

  constructor(readonly dictionary: dictionaries.Dictionary) {}

  read(text: string, start: number, end: number): void {
    const { units, placeFrom, placeTo, placeThrough, endingFrom, endingTo, endingThrough } = this;
    this.end = MARGIN + end - start;
    for (let at = MARGIN; at < this.end + MARGIN; at++) {
      units[at] = at < this.end ? PLAIN_UNITS[text.charCodeAt(start + at - MARGIN)] : EDGE;
      placeFrom[at] = placeTo[at] = placeThrough[at] = endingFrom[at] = endingTo[at] = endingThrough[at] = 0;
    }
    this.matchWords();
    this.listWords();
  }

  /** From the right, so that each character's cheapest way to the end is known when a word reaches it. */
  private matchWords(): void {
    const { dictionary, units, end, restCosts, bestEnds, bestNodes } = this;
    restCosts[end] = 0;
    for (let from = end - 1; from >= MARGIN; from--) {
      let node = units[from];
      let bestCost = UNKNOWN_WORD_COST + restCosts[from + 1];
      bestNodes[from] = node;
      bestEnds[from] = from + 1;
      const kind = CHARACTER_KINDS[node];
      if ((kind === DIGIT || kind === LETTER) && CHARACTER_KINDS[units[from + 1]] === kind) {
        bestEnds[from] = bestEnds[from + 1];
        restCosts[from] = restCosts[from + 1];
        continue;
      }
      for (let to = from + 1; node >= 0; node = dictionary.child(node, units[to++])) {
        const facts = dictionary.facts[node];
        if (facts === 0) continue;
        const cost = costOf(facts);
        if (cost !== 0 && cost + restCosts[to] <= bestCost) {
          bestCost = cost + restCosts[to];
          bestNodes[from] = node;
          bestEnds[from] = to;
        }
        if (placeClassOf(facts) !== 0) {
          note(this.placeFrom, this.placeThrough, this.placeTo, from, to, placeClassOf(facts));
        }
        if (endingClassOf(facts) !== 0) {
          note(this.endingFrom, this.endingThrough, this.endingTo, from, to, endingClassOf(facts));
        }
      }
      restCosts[from] = bestCost;
    }
  }

  private listWords(): void {
    const { dictionary, units, end, wordStarts, wordIds, wordFacts } = this;
    let word = MARGIN;
    for (let at = MARGIN; at < end; at = this.bestEnds[at], word++) {
      const node = this.bestNodes[at];
      const kind = CHARACTER_KINDS[units[at]];
      const facts = dictionary.facts[node];
      wordStarts[word] = at;
      wordIds[word] = node;
      wordFacts[word] = costOf(facts) === 0 ? facts | ((FIRST_KIND_TAG + kind) << 8) : facts;
    }
    this.wordsEnd = word;
    for (let margin = 0; margin < MARGIN; margin++) {
      wordStarts[word + margin] = end;
      wordIds[word + margin] = EDGE;
      wordFacts[margin] = wordFacts[word + margin] = (FIRST_KIND_TAG + MARK + 1) << 8;
    }
  }
}

function note(first: Uint8Array, inner: Uint8Array, last: Uint8Array, from: number, to: number, kind: number): void {
  const found = match(to - from, kind);
  first[from] = found;
  last[to - 1] = found;
  for (let at = from + 1; at < to - 1; at++) if (found > inner[at]) inner[at] = found;
}
