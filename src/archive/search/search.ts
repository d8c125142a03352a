import type { Database } from '../../db/database.js';
import type { Progress } from '../../domain/progress.js';
import { type LabelSynonyms, labelKey, labelSynonyms } from '../../page/labels.js';
import { openCursor } from './cursors.js';
import { type ArchiveHit, type ArchiveResults, excerpt, hitPage, pageOfHits } from './hit.js';
import { parseSearch, wantedTerms } from './query.js';
import { rankPassages } from './ranking.js';
import { selectInArchive } from './xpath-search.js';

interface ArchiveSearchOptions {
  limit?: number;
  offset?: number;
  /** Only hits of this group, as `groups` names it. */
  group?: string;
  /** Give what this XPath selects on the pages that the query finds. */
  xpath?: string;
  /** The user's folder of word lists, which may add synonyms of labels. */
  lexicons?: string | null;
  /** Told of the pages read for an XPath. */
  progress?: Progress;
}

const DEFAULT_LIMIT = 50;

/** Whether a query is an XPath, which reads pages rather than the index. */
export function isXPathQuery(query: string): boolean {
  return /^[\s(]*\//.test(query);
}

/**
 * Searches the indexed pages by words and labels, or all pages by an XPath that starts with `/`. It only reads:
 * `updateSearchIndex` brings in the pages archived since.
 * @throws ToposcoutError that names a malformed query or XPath
 */
export function searchArchive(db: Database, query: string, options: ArchiveSearchOptions = {}): ArchiveResults {
  const { limit = DEFAULT_LIMIT, offset = 0, progress } = options;
  const synonyms = labelSynonyms(options.lexicons ?? null);
  const groupOf = grouper(synonyms);
  const wanted = { group: options.group === undefined ? undefined : groupOf(options.group), offset, limit };
  const condition = isXPathQuery(query) ? null : parseSearch(query);
  const words = condition === null ? [] : wantedTerms(condition).map(({ text }) => text);

  if (condition === null || options.xpath !== undefined) {
    const xpath = condition === null ? query.trim() : (options.xpath as string);
    const { hits, isCut } = selectInArchive(
      db,
      xpath,
      condition && openCursor(db, condition, synonyms),
      offset + limit,
      progress,
    );
    const { shown, ...counts } = pageOfHits(
      hits.map((hit) => ({ ...hit, group: groupOf(hit.label) })),
      wanted,
    );
    const complete = shown.map((hit) => ({
      ...hitPage(db, hit.contentId),
      ...hit,
      ...excerpt(hit.text, words),
      score: 1,
    }));
    return { hits: complete, ...counts, isCut };
  }

  const { passages, isCut } = rankPassages(db, condition, synonyms);
  const { shown, ...counts } = pageOfHits(
    passages.map((passage) => ({ passage, group: groupOf(passage.label) })),
    wanted,
  );
  const details = db.sql<Pick<ArchiveHit, 'path' | 'node' | 'text'>>(
    'SELECT path, node, text FROM passages JOIN node_paths ON node_paths.id = path_id WHERE passages.id = ?',
  );
  const hits = shown.flatMap(({ passage: { id, contentId, label, score }, group }): ArchiveHit[] => {
    const row = details.get(id);
    if (row === undefined) return [];
    return [
      { ...hitPage(db, contentId), ...row, label, group, ...excerpt(row.text, words), score: Number(score.toFixed(3)) },
    ];
  });
  return { hits, ...counts, isCut };
}

/** Labels are grouped with their synonyms, and with a known label that they end in: 酒店地址 with 地址. */
function grouper(synonyms: LabelSynonyms): (label: string) => string {
  const groups = new Map<string, string>();
  return (label) => {
    let group = groups.get(label);
    if (group === undefined) {
      const key = labelKey(label);
      group = (synonyms.get(key) ?? (/\p{sc=Han}$/u.test(key) ? synonyms.get(key.slice(-2)) : undefined))?.[0] ?? label;
      groups.set(label, group);
    }
    return group;
  };
}
