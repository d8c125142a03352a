import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { WordFacts } from '../../dist/ner/dictionary.js';
import { endingGroups } from '../../dist/ner/place-type.js';
import { foldText } from '../../dist/text/fold.js';
import { readDivisions, readPlaceWords, readTowns, shortNameOf } from './place-lists.js';

export interface JiebaWord {
  count: number;
  tag: string;
}

export function readJiebaWords(): Map<string, JiebaWord> {
  const path = createRequire(import.meta.url).resolve('@node-rs/jieba/dict.txt');
  const words = new Map<string, JiebaWord>();
  for (const line of readFileSync(path, 'utf8').trim().split(/\r?\n/)) {
    const [written, count, tag] = line.split(' ');
    const word = foldText(written);
    if (Number(count) > (words.get(word)?.count ?? 0)) words.set(word, { count: Number(count), tag });
  }
  return words;
}

const CORPUS_WORDS = 60_000_000;
const costOfCount = (count: number): number => Math.round(8 * Math.log(CORPUS_WORDS / count));

/** Everything that the model's dictionary says of each word, except its cluster. */
export function collectWords(dataFolder: string): Map<string, WordFacts> {
  const words = new Map<string, WordFacts>();
  const factsOf = (word: string): WordFacts => {
    const facts = words.get(word) ?? { cost: 0, partOfSpeech: 0, placeClass: 0, endingClass: 0, cluster: 0 };
    words.set(word, facts);
    return facts;
  };
  const jieba = readJiebaWords();
  const tags = [...new Set([...jieba.values()].map(({ tag }) => tag))].sort();
  for (const [word, { count, tag }] of jieba) {
    Object.assign(factsOf(word), { cost: costOfCount(count), partOfSpeech: tags.indexOf(tag) + 1 });
  }
  placeLists(dataFolder, jieba).forEach(({ names, count }, index) => {
    for (const name of names) {
      const facts = factsOf(foldText(name));
      facts.placeClass ||= index + 1;
      if (facts.cost === 0 && count > 0) {
        Object.assign(facts, { cost: costOfCount(count), partOfSpeech: tags.indexOf('ns') + 1 });
      }
    }
  });
  endingGroups().forEach(({ endings }, index) => {
    for (const ending of endings) factsOf(ending).endingClass = index + 1;
  });
  return words;
}

/** The surest list first. `count` is the frequency that a name new to jieba is given; 0 keeps it from being a word. */
function placeLists(dataFolder: string, jieba: Map<string, JiebaWord>): { names: string[]; count: number }[] {
  const divisions = readDivisions();
  const towns = readTowns();
  const fullNames = (...depths: number[]): string[] =>
    divisions.filter(({ depth }) => depths.includes(depth)).map(({ name }) => name);
  const shortNames = (...depths: number[]): string[] => fullNames(...depths).flatMap((name) => shortNameOf(name) ?? []);
  const taggedPlaces = [...jieba].filter(([word, { tag }]) => tag === 'ns' && word.length > 1).map(([word]) => word);
  return [
    { names: fullNames(0, 1), count: 200 },
    { names: shortNames(0, 1), count: 100 },
    { names: fullNames(2), count: 50 },
    { names: shortNames(2), count: 10 },
    { names: fullNames(3), count: 5 },
    { names: towns.filter(({ population }) => population >= 100_000).map(({ name }) => name), count: 5 },
    { names: readPlaceWords(dataFolder), count: 2 },
    { names: taggedPlaces, count: 0 },
    { names: shortNames(3), count: 0 },
    { names: towns.map(({ name }) => name), count: 0 },
  ];
}
