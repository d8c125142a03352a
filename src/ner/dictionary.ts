import { foldUnit } from '../text/fold.js';

/** What the model knows of a word. Classes are small numbers whose meaning only the weights know; 0 is none. */
export interface WordFacts {
  /** The negative logarithm of its frequency, in eighths: 1 to 255. 0 keeps it out of segmentation. */
  cost: number;
  /** 0 to 63. */
  partOfSpeech: number;
  /** Which list of places holds it: 0 to 15. */
  placeClass: number;
  /** Which kind of generic ending (通名) it is: 0 to 31. */
  endingClass: number;
  /** Which group of words with like neighbours it belongs to: 0 to 255. */
  cluster: number;
  /** It is the name of a country, a division or a city, whatever its ending suggests (上海, 唐山). */
  isDivision: boolean;
}

export const costOf = (facts: number): number => facts & 0xff;
export const partOfSpeechOf = (facts: number): number => (facts >> 8) & 0x3f;
export const placeClassOf = (facts: number): number => (facts >> 14) & 0xf;
export const endingClassOf = (facts: number): number => (facts >> 18) & 0x1f;
export const clusterOf = (facts: number): number => (facts >> 23) & 0xff;

function pack({ cost, partOfSpeech, placeClass, endingClass, cluster, isDivision }: WordFacts): number {
  const classes = (partOfSpeech << 8) | (placeClass << 14) | (endingClass << 18) | (cluster << 23);
  return cost | classes | (Number(isDivision) << 31);
}

/** The first nodes are the code units themselves, so that the first step of a walk needs no search. */
export const UNIT_COUNT = 0x10000;

/** A trie in flat arrays, one item a node. Nodes are numbered breadth first, and siblings in order of their unit. */
export interface DictionaryArrays {
  units: Uint16Array;
  childCounts: Uint16Array;
  /** Packed `WordFacts`; 0 where no word ends. */
  facts: Int32Array;
}

export class Dictionary {
  readonly facts: Int32Array;
  private readonly units: Uint16Array;
  private readonly firstChild: Int32Array;

  constructor({ units, childCounts, facts }: DictionaryArrays) {
    this.units = units;
    this.facts = facts;
    const firstChild = new Int32Array(units.length + 1);
    firstChild[0] = UNIT_COUNT;
    for (let node = 0; node < units.length; node++) firstChild[node + 1] = firstChild[node] + childCounts[node];
    this.firstChild = firstChild;
  }

  isDivision(name: string): boolean {
    let node = foldUnit(name.charCodeAt(0));
    for (let at = 1; at < name.length && node >= 0; at++) node = this.child(node, foldUnit(name.charCodeAt(at)));
    return node >= 0 && this.facts[node] < 0;
  }

  /** The node that `unit` leads to from `node`, or -1. */
  child(node: number, unit: number): number {
    const { units } = this;
    let low = this.firstChild[node];
    let high = this.firstChild[node + 1] - 1;
    while (low <= high) {
      const middle = (low + high) >> 1;
      const found = units[middle];
      if (found === unit) return middle;
      if (found < unit) low = middle + 1;
      else high = middle - 1;
    }
    return -1;
  }
}

/** The words must be folded. */
export function buildDictionary(words: ReadonlyMap<string, WordFacts>): DictionaryArrays {
  const longPrefixes = new Set<string>();
  for (const word of words.keys()) {
    for (let length = 2; length <= word.length; length++) longPrefixes.add(word.slice(0, length));
  }
  const prefixes = [
    ...Array.from({ length: UNIT_COUNT }, (_, unit) => String.fromCharCode(unit)),
    ...[...longPrefixes].sort((a, b) => a.length - b.length || (a < b ? -1 : 1)),
  ];
  const arrays = {
    units: new Uint16Array(prefixes.length),
    childCounts: new Uint16Array(prefixes.length),
    facts: new Int32Array(prefixes.length),
  };
  let parent = 0;
  prefixes.forEach((prefix, node) => {
    const facts = words.get(prefix);
    arrays.units[node] = prefix.charCodeAt(prefix.length - 1);
    arrays.facts[node] = facts ? pack(facts) : 0;
    if (prefix.length === 1) return;
    const stem = prefix.slice(0, -1);
    while (prefixes[parent] !== stem) parent++;
    arrays.childCounts[parent]++;
  });
  return arrays;
}
