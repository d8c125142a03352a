import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { packageFile } from '../../dist/domain/package-files.js';
import type { WordFacts } from '../../dist/ner/dictionary.js';
import { endingGroups } from '../../dist/ner/place-type.js';
import { foldText } from '../../dist/text/fold.js';
import { readDivisions, readPlaceWords, readTowns, shortNameOf } from './place-lists.js';

/** A list in `training/words/`. */
export function readWordList(name: string): string[] {
  const content = readFileSync(packageFile(`training/words/${name}.txt`), 'utf8');
  return foldText(content).replace(/#.*/g, '').trim().split(/\s+/);
}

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
  const retag = (list: string, tag: string): void => {
    for (const word of readWordList(list)) {
      const known = words.get(word);
      if (known && /^n[rstz]/.test(known.tag)) known.tag = tag;
    }
  };
  retag('not-places', 'n');
  retag('common-nouns', 'n');
  retag('people', 'nr');
  retag('famous-divisions', 'ns');
  retag('famous-features', 'ns');
  return words;
}

/** Counting from 1 in `placeLists`: the famous places, and the divisions down to counties. */
const LARGE_PLACE_CLASSES = [3, 4, 5, 6];
const CORPUS_WORDS = 60_000_000;
const costOfCount = (count: number): number => Math.round(8 * Math.log(CORPUS_WORDS / count));

/** Everything that the model's dictionary says of each word, except its cluster. */
export function collectWords(dataFolder: string): Map<string, WordFacts> {
  const words = new Map<string, WordFacts>();
  const factsOf = (word: string): WordFacts => {
    const facts = words.get(word) ?? {
      cost: 0,
      partOfSpeech: 0,
      placeClass: 0,
      endingClass: 0,
      cluster: 0,
      isDivision: false,
    };
    words.set(word, facts);
    return facts;
  };
  const jieba = readJiebaWords();
  const tags = [...new Set([...jieba.values()].map(({ tag }) => tag))].sort();
  for (const [word, { count, tag }] of jieba) {
    Object.assign(factsOf(word), { cost: costOfCount(count), partOfSpeech: tags.indexOf(tag) + 1 });
  }
  placeLists(dataFolder, jieba).forEach(({ names, count, tag = 'ns', isDivision = false }, index) => {
    for (const name of names) {
      const facts = factsOf(foldText(name));
      if (facts.placeClass === 0) Object.assign(facts, { placeClass: index + 1, isDivision });
      if (count > 0) facts.cost = Math.min(facts.cost, costOfCount(count));
      if (facts.cost === 0 && count > 0) {
        Object.assign(facts, { cost: costOfCount(count), partOfSpeech: tags.indexOf(tag) + 1 });
      }
    }
  });
  const isLargePlace = (word: string): boolean => LARGE_PLACE_CLASSES.includes(words.get(word)?.placeClass ?? 0);
  // A chain that passes for one word would hide its units.
  for (const word of [...words.keys()].filter((word) => word.length >= 4 && !isLargePlace(word))) {
    for (let cut = 2; cut <= word.length - 2; cut++) {
      if (isLargePlace(word.slice(0, cut)) && isLargePlace(word.slice(cut))) words.delete(word);
    }
  }
  const otherEndings = ['organisation-endings', 'modifiers'].map((list) => ({ endings: readWordList(list) }));
  [...otherEndings, ...endingGroups()].forEach(({ endings }, index) => {
    for (const ending of endings) factsOf(ending).endingClass = index + 1;
  });
  return words;
}

interface WordList {
  names: string[];
  /** The frequency and part of speech of a name that is new to jieba; a count of 0 keeps it from being a word. */
  count: number;
  tag?: string;
  isDivision?: boolean;
}

/** A word takes its class from the first list that holds it. */
function placeLists(dataFolder: string, jieba: Map<string, JiebaWord>): WordList[] {
  const divisions = readDivisions();
  const towns = readTowns();
  const fullNames = (...depths: number[]): string[] =>
    divisions.filter(({ depth }) => depths.includes(depth)).map(({ name }) => name);
  const shortNames = (...depths: number[]): string[] => fullNames(...depths).flatMap((name) => shortNameOf(name) ?? []);
  const taggedPlaces = [...jieba].filter(([word, { tag }]) => tag === 'ns' && word.length > 1).map(([word]) => word);
  return [
    { names: readWordList('common-nouns'), count: 5, tag: 'n' },
    { names: [...readWordList('not-places'), ...readWordList('people')], count: 0 },
    { names: fullNames(0, 1), count: 200, isDivision: true },
    { names: [...shortNames(0, 1), ...readWordList('famous-divisions')], count: 100, isDivision: true },
    { names: readWordList('famous-features'), count: 100 },
    { names: fullNames(2), count: 50 },
    { names: shortNames(2), count: 10, isDivision: true },
    { names: fullNames(3), count: 5 },
    {
      names: towns.filter(({ population }) => population >= 100_000).map(({ name }) => name),
      count: 5,
      isDivision: true,
    },
    { names: readPlaceWords(dataFolder), count: 2 },
    { names: taggedPlaces, count: 0 },
    { names: shortNames(3), count: 0 },
    { names: towns.map(({ name }) => name), count: 0 },
  ];
}
