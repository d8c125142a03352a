import { unescape as decodePercents } from 'node:querystring';
import { ToposcoutError } from '../domain/errors.js';
import { isNotAPage, type PageLink } from '../page/links.js';
import { nameKey } from '../text/fold.js';
import { readLexicon } from '../text/lexicon.js';
import { namesPlace, type Topic } from './relevance.js';

const ANCHOR_WEIGHT = 0.5;
const URL_WEIGHT = 0.2;
const PARENT_WEIGHT = 0.3;

interface LinkCues {
  more: RegExp;
  never: RegExp;
}

interface ScoredLink extends PageLink {
  score: number;
  /** Its own text or URL names the place, whatever page it stands on. */
  namesPlace: boolean;
}

export function loadLinkCues(userFolder: string | null): LinkCues {
  const words = { more: [] as string[], never: [] as string[] };
  for (const { fields, where } of readLexicon('link-cues.txt', userFolder)) {
    const [kind, ...rest] = fields;
    if (kind !== 'more' && kind !== 'never')
      throw new ToposcoutError('invalid', `${where}: start the row with "more" or "never".`);
    words[kind].push(...rest.map((word) => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '.')));
  }
  return { more: new RegExp(words.more.join('|')), never: new RegExp(words.never.join('|')) };
}

/** The links worth following, each scored from 0 to 1 by its text, its URL and the page that it stands on. */
export function scoreLinks(
  links: readonly PageLink[],
  topic: Topic | null,
  pageScore: number,
  cues: LinkCues,
): ScoredLink[] {
  const best = new Map<string, ScoredLink>();
  for (const link of links) {
    const anchor = nameKey(link.anchor);
    const afterHost = link.url.slice(link.url.indexOf('/', 'https://'.length));
    const path = (afterHost.includes('%') ? nameKey(decodePercents(afterHost)) : afterHost).toLowerCase();
    if (isNotAPage(path.split('?', 1)[0]) || cues.never.test(anchor) || cues.never.test(path)) continue;
    const own = ANCHOR_WEIGHT * promiseOf(anchor, topic, cues) + URL_WEIGHT * promiseOf(path, topic, cues);
    const score = own + PARENT_WEIGHT * pageScore;
    if (score > (best.get(link.url)?.score ?? -1))
      best.set(link.url, { ...link, score, namesPlace: topic !== null && namesPlace(`${anchor}|${path}`, topic) });
  }
  return [...best.values()];
}

function promiseOf(text: string, topic: Topic | null, cues: LinkCues): number {
  if (topic !== null && namesPlace(text, topic)) return topic.term !== null && text.includes(topic.term) ? 1 : 0.9;
  const sharesWord = topic?.nameWords.some((word) => word.length > 1 && text.includes(word)) ?? false;
  return (sharesWord ? 0.4 : 0) + (cues.more.test(text) ? 0.3 : 0);
}
