import { pick, type Random } from '../../dist/domain/random.js';
import type { LabelledText } from '../../dist/ner/labels.js';
import { placeTypeOf } from '../../dist/ner/place-type.js';
import { generateAddress, generateList, generateMenu, generatePeople, swapInNouns, swapNames } from './generated.js';
import { NamePool } from './name-pool.js';
import { readJiebaWords, readWordList } from './words.js';

const COMMON_TAGS = ['n', 'v', 'vn', 'a', 'l'];
/** Terms, brands and titles; those that end like places are left out, as jieba takes many a village for a term. */
const RARE_TAGS = ['n', 'nz', 'l'];
const MIN_COMMON_COUNT = 150;
const PERSONAL_NAME =
  /^[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金][^家].?$/;
const NOUN_SWAP_SHARE = 0.3;

/** Each call of the result makes new sentences from the labelled ones and from the word lists. */
export function augmenter(dataFolder: string, texts: readonly LabelledText[], random: Random): () => LabelledText[] {
  const pool = new NamePool(dataFolder, texts, random);
  const jieba = [...readJiebaWords()];
  const commonWords = jieba
    .filter(([word, { count, tag }]) => word.length > 1 && count > MIN_COMMON_COUNT && COMMON_TAGS.includes(tag))
    .map(([word]) => word);
  const rareWords = jieba
    .filter(([word, { tag }]) => word.length > 1 && RARE_TAGS.includes(tag) && placeTypeOf(word) === null)
    .map(([word]) => word);
  const people = jieba.filter(([word, { tag }]) => tag === 'nr' && PERSONAL_NAME.test(word)).map(([word]) => word);
  const [nouns, modifiers] = ['common-nouns', 'modifiers'].map(readWordList);
  const noun = (): string => (random() < 0.5 ? pick(modifiers, random) : '') + pick(nouns, random);
  const withNames = texts.filter(({ spans }) => spans.length > 0);
  return () => [
    ...withNames.map((text) => swapNames(text, pool, random)),
    ...withNames.filter(() => random() < NOUN_SWAP_SHARE).flatMap((text) => swapInNouns(text, noun)),
    ...Array.from({ length: 700 }, () => generateAddress(pool, random)),
    ...Array.from({ length: 500 }, () => generateList(pool, random)),
    ...Array.from({ length: 700 }, () => generateMenu(commonWords, random)),
    ...Array.from({ length: 600 }, () => generateMenu(rareWords, random)),
    ...Array.from({ length: 500 }, () => generatePeople(people, random)),
  ];
}
