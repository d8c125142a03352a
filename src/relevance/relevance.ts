import type { Query } from '../domain/query.js';
import type { Page } from '../page/page.js';
import type { Settings } from '../settings/settings.js';
import { nameKey } from '../text/fold.js';
import { wordsOf } from '../text/words.js';

type RelevanceSettings = Pick<Settings, 'titleWeight' | 'bodyWeight' | 'nameWeight' | 'termWeight' | 'threshold'>;

export interface Relevance {
  kept: boolean;
  score: number;
  /** Why the page was kept or dropped. */
  reason: 'relevant' | 'site-rule' | 'place-not-named' | 'below-threshold' | 'learnt-filter';
}

/** The query as the vector-space model sees it; every text is a name key. */
export interface Topic {
  name: string;
  nameWords: string[];
  aliases: string[];
  term: string | null;
}

/** 仙林宾馆 can stand for 南京师范大学仙林宾馆; 宾馆 cannot. */
export const MIN_HEAD_LENGTH = 3;

export function topicOf(query: Query): Topic {
  const name = nameKey(query.name);
  // A one-character alias, such as 苏, is in every text.
  const aliases = [...new Set(query.aliases.map(nameKey))].filter((alias) => alias.length > 1 && alias !== name);
  return { name, nameWords: wordsOf(name), aliases, term: query.term === null ? null : nameKey(query.term) };
}

/** Formula 1 of the paper, and a gate that it lacks: the term alone would carry a page that never names the place. */
export function relevanceOf(page: Page, topic: Topic, settings: RelevanceSettings): Relevance {
  const title = nameKey(page.title);
  const bodyBlocks = page.blocks.filter(({ zone }) => zone !== 'title' && zone !== 'chrome');
  const body = bodyBlocks
    .map(({ folded }) => folded)
    .join('|')
    .replace(/[ ·•]/g, '')
    .toLowerCase();
  const score =
    settings.titleWeight * similarity(title, topic, settings) + settings.bodyWeight * similarity(body, topic, settings);
  if (!namesPlace(`${title}|${body}`, topic)) return { kept: false, score, reason: 'place-not-named' };
  const kept = score >= settings.threshold;
  return { kept, score, reason: kept ? 'relevant' : 'below-threshold' };
}

/** Formula 2: the cosine between the weights and the weighted counts. An alias counts as all the name's words. */
function similarity(text: string, topic: Topic, { nameWeight, termWeight }: RelevanceSettings): number {
  const withoutName = text.replaceAll(topic.name, '|');
  const aliasCount = topic.aliases.reduce((sum, alias) => sum + countIn(withoutName, alias), 0);
  const dimensions = topic.nameWords.map((word) => ({
    weight: nameWeight / topic.nameWords.length,
    count: countIn(text, word) + aliasCount,
  }));
  // 西北 in 西北大学 is no spatial term.
  if (topic.term !== null) dimensions.push({ weight: termWeight, count: countIn(withoutName, topic.term) });
  const product = dimensions.reduce((sum, { weight, count }) => sum + count * weight ** 2, 0);
  if (product === 0) return 0;
  const topicLength = Math.hypot(...dimensions.map(({ weight }) => weight));
  return product / (topicLength * Math.hypot(...dimensions.map(({ weight, count }) => weight * count)));
}

/** By its name, an alias, or its owner's name and its own apart, as in "仙林宾馆 is run by 南京师范大学". */
export function namesPlace(text: string, { name, nameWords, aliases }: Topic): boolean {
  if (text.includes(name) || aliases.some((alias) => text.includes(alias))) return true;
  let owner = '';
  return nameWords.some((word) => {
    owner += word;
    const head = name.slice(owner.length);
    return owner.length > 1 && head.length >= MIN_HEAD_LENGTH && text.includes(owner) && text.includes(head);
  });
}

function countIn(text: string, word: string): number {
  let count = 0;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) count++;
  return count;
}
