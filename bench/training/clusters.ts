import { pick, type Random } from '../../dist/domain/random.js';
import { CHARACTER_KINDS, endOfRun, HAN } from '../../dist/ner/characters.js';
import { buildDictionary, Dictionary, type WordFacts } from '../../dist/ner/dictionary.js';
import { MARGIN, Reading } from '../../dist/ner/reading.js';

/** For each word, how often it was seen in each context. */
type ContextCounts = Map<string, Map<string, number>>;

const CHARACTER_CLUSTERS = 64;
const WORD_CLUSTERS = 190;
const MIN_SIGHTINGS = 12;
const ROUNDS = 8;

/** Gives characters and frequent words a class, learnt from their neighbours in the texts and in the dictionary. */
export function assignClusters(words: Map<string, WordFacts>, texts: readonly string[], random: Random): void {
  const characters: ContextCounts = new Map();
  const longer: ContextCounts = new Map();
  const count = (word: string, context: string): void => {
    const counts = word.length === 1 ? characters : longer;
    const own = counts.get(word) ?? new Map<string, number>();
    counts.set(word, own.set(context, (own.get(context) ?? 0) + 1));
  };
  const reading = new Reading(new Dictionary(buildDictionary(words)));
  for (const text of texts) {
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = endOfRun(text, start);
      reading.read(text, start, end);
      const { units, wordStarts, wordIds, wordFacts } = reading;
      for (let word = MARGIN; word < reading.wordsEnd; word++) {
        const spelling = String.fromCharCode(...units.subarray(wordStarts[word], wordStarts[word + 1]));
        count(spelling, `<${wordIds[word - 1]}`);
        count(spelling, `>${wordIds[word + 1]}`);
        count(spelling, `[${(wordFacts[word - 1] >> 8) & 0x3f}`);
        count(spelling, `]${(wordFacts[word + 1] >> 8) & 0x3f}`);
      }
    }
  }
  for (const [word, { partOfSpeech, placeClass }] of words) {
    if (word.length < 2 || word.length > 4) continue;
    const kind = placeClass === 0 ? partOfSpeech : 'place';
    for (let at = 0; at < word.length; at++) count(word[at], `${kind}:${word.length}:${at}`);
  }
  for (const [counts, size, first] of [
    [characters, CHARACTER_CLUSTERS, 1],
    [longer, WORD_CLUSTERS, 1 + CHARACTER_CLUSTERS],
  ] as const) {
    for (const [word, cluster] of kMeans(vectorsOf(counts), size, random)) {
      const facts = words.get(word);
      if (facts && CHARACTER_KINDS[word.charCodeAt(0)] === HAN) facts.cluster = first + cluster;
    }
  }
}

interface Vector {
  word: string;
  indices: number[];
  values: number[];
}

/** Unit vectors of damped counts, each weighed by how rare its context is. */
function vectorsOf(counts: ContextCounts): Vector[] {
  const frequent = [...counts].filter(([, own]) => [...own.values()].reduce((a, b) => a + b) >= MIN_SIGHTINGS);
  const spread = new Map<string, number>();
  for (const [, own] of frequent) for (const context of own.keys()) spread.set(context, (spread.get(context) ?? 0) + 1);
  const shared = [...spread.keys()].filter((context) => (spread.get(context) as number) >= MIN_SIGHTINGS);
  const indexOf = new Map(shared.map((context, index) => [context, index]));
  return frequent.map(([word, own]) => {
    const kept = [...own].filter(([context]) => indexOf.has(context));
    const values = kept.map(([context, times]) =>
      Math.sqrt(times * Math.log(1 + frequent.length / (spread.get(context) as number))),
    );
    const norm = Math.hypot(...values);
    return {
      word,
      indices: kept.map(([context]) => indexOf.get(context) as number),
      values: values.map((value) => value / norm),
    };
  });
}

/** Spherical k-means. */
function kMeans(vectors: readonly Vector[], size: number, random: Random): Map<string, number> {
  const dimensions = 1 + vectors.reduce((most, { indices }) => Math.max(most, ...indices), 0);
  let members = Array.from({ length: size }, () => [pick(vectors, random)]);
  for (let round = 0; round < ROUNDS; round++) {
    const centres = members.map((group) => centreOf(group, dimensions));
    members = centres.map(() => []);
    for (const vector of vectors) {
      const { indices, values } = vector;
      const likeness = centres.map((centre) => indices.reduce((sum, index, at) => sum + centre[index] * values[at], 0));
      members[likeness.indexOf(Math.max(...likeness))].push(vector);
    }
  }
  return new Map(members.flatMap((group, cluster) => group.map(({ word }) => [word, cluster] as const)));
}

function centreOf(group: readonly Vector[], dimensions: number): Float32Array {
  const centre = new Float32Array(dimensions);
  for (const { indices, values } of group) for (const [at, index] of indices.entries()) centre[index] += values[at];
  const norm = Math.sqrt(centre.reduce((sum, value) => sum + value * value, 0)) || 1;
  return centre.map((value) => value / norm);
}
