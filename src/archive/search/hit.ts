import type { Database } from '../../db/database.js';
import type { Span } from '../../domain/mention.js';
import type { Timestamp } from '../../domain/place.js';
import { foldText } from '../../text/fold.js';

interface HitPage {
  url: string;
  title: string;
  contentId: number;
  /** When the address was found to serve something else; null while this is its latest copy. */
  goneAt: Timestamp | null;
}

export interface ArchiveHit extends HitPage {
  /** The XPath of the element around the text. */
  path: string;
  /** The start number of the node where the text starts. */
  node: number;
  /** What the text stands under, as the page writes it. */
  label: string;
  /** The name that the label shares with its synonyms. */
  group: string;
  /** Of a long passage, the part around the first match. */
  text: string;
  /** Where the query's words stand in `text`. */
  matches: Span[];
  score: number;
}

export interface ArchiveResults {
  hits: ArchiveHit[];
  /** Of all the hits found, before `group`, `offset` and `limit`; the largest first. */
  groups: { name: string; count: number }[];
  /** The hits found in the group asked for, or in all. */
  total: number;
  /** The search stopped at its limit, and more pages match. */
  isCut: boolean;
}

const MAX_SHOWN_LENGTH = 240;
const SHOWN_BEFORE_MATCH = 40;

export function hitPage(db: Database, contentId: number): HitPage {
  return db
    .sql<HitPage>(
      `SELECT url, title, id AS contentId, gone_at AS goneAt FROM contents JOIN captures ON content_id = id
       WHERE id = ? ORDER BY gone_at IS NOT NULL, site = 'local', last_seen_at DESC LIMIT 1`,
    )
    .get(contentId) as HitPage;
}

/** The part of a passage to show, and where these words stand in it. */
export function excerpt(whole: string, words: readonly string[]): Pick<ArchiveHit, 'text' | 'matches'> {
  const patterns = words
    .map((word) =>
      foldText(word)
        .match(/[\p{L}\p{N}]+/gu)
        ?.join(String.raw`[^\p{L}\p{N}]{0,8}`),
    )
    .filter((pattern) => pattern !== undefined)
    .sort((a, b) => b.length - a.length);
  const pattern = new RegExp(patterns.join('|') || '(?!)', 'giu');
  const isLong = whole.length > MAX_SHOWN_LENGTH;
  const start = isLong ? Math.max(0, foldText(whole).search(pattern) - SHOWN_BEFORE_MATCH) : 0;
  const end = start + MAX_SHOWN_LENGTH;
  const part = whole.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, '');
  const text = `${start > 0 ? '…' : ''}${part}${end < whole.length ? '…' : ''}`;
  const matches = [...foldText(text).matchAll(pattern)].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
  }));
  return { text, matches };
}

/** Counts hits by group, and takes the part of them that was asked for. */
export function pageOfHits<Found extends { group: string }>(
  found: readonly Found[],
  { group, offset, limit }: { group?: string; offset: number; limit: number },
): Pick<ArchiveResults, 'groups' | 'total'> & { shown: Found[] } {
  const counts = new Map<string, number>();
  for (const hit of found) counts.set(hit.group, (counts.get(hit.group) ?? 0) + 1);
  const chosen = group === undefined ? found : found.filter((hit) => hit.group === group);
  const groups = [...counts].map(([name, count]) => ({ name, count })).sort((a, b) => b.count - a.count);
  return { groups, total: chosen.length, shown: chosen.slice(offset, offset + limit) };
}
