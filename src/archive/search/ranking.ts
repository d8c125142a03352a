import type { Database } from '../../db/database.js';
import type { LabelSynonyms } from '../../page/labels.js';
import { openCursor, type TermMatch } from './cursors.js';
import { type Condition, wantedTerms } from './query.js';

interface RankedPassage {
  id: number;
  contentId: number;
  label: string;
  score: number;
}

/** A search ranks no more than this, newest pages first, so that its time does not grow with the archive. */
const MAX_PAGES = 500;
const MAX_PASSAGES = 2_000;
/** Older pages are still found by their titles. */
const MAX_TITLED_PAGES = 100;
const MAX_PASSAGES_PER_TERM_AND_PAGE = 1_000;
/** The length at which a passage is half about a word that it holds. */
const TYPICAL_LENGTH = 20;
const TITLED_PAGE_BONUS = 1.3;
/** Each further hit on one page counts this much less, so that one long list does not fill the first screen. */
const FURTHER_HIT_DISCOUNT = 0.05;

export function newestContentId(db: Database): number {
  return db.sql<number>('SELECT coalesce(max(id), 0) FROM contents').pluck().get() ?? 0;
}

/** The passages that match, best first. `isThorough` looks at older titles for a joined condition too, at some cost. */
export function rankPassages(
  db: Database,
  condition: Condition,
  synonyms: LabelSynonyms,
  isThorough = false,
): { passages: RankedPassage[]; isCut: boolean } {
  const pages = new Map<number, TermMatch[]>();
  /** Returns the page at which it stopped; 0 if none is left. */
  const gather = (wanted: Condition, from: number, maxPages: number, termsKept: readonly Condition[]): number => {
    const cursor = openCursor(db, wanted, synonyms);
    let contentId = cursor.seek(from);
    const maxPassages = (MAX_PASSAGES * maxPages) / MAX_PAGES;
    for (let count = 0, size = 0; contentId > 0 && count < maxPages && size < maxPassages; count++) {
      const matches = cursor.matches().filter(({ term }) => termsKept.includes(term));
      pages.set(contentId, matches);
      for (const { passageIds } of matches) size += Math.min(passageIds.length, MAX_PASSAGES_PER_TERM_AND_PAGE);
      contentId = cursor.seek(contentId - 1);
    }
    return contentId;
  };
  const terms = wantedTerms(condition);
  const stoppedAt = gather(condition, newestContentId(db), MAX_PAGES, terms);
  if (stoppedAt > 0 && terms[0].text !== '') {
    const titled: Condition = { ...terms[0], labels: ['title'] };
    if (condition.kind === 'term' && condition.labels.length === 0)
      gather(titled, stoppedAt, MAX_TITLED_PAGES, [titled]);
    else if (isThorough)
      gather({ kind: 'and', parts: [titled, condition], without: [] }, stoppedAt, MAX_TITLED_PAGES, terms);
  }
  const isLong = [...pages.values()]
    .flat()
    .some(({ passageIds }) => passageIds.length > MAX_PASSAGES_PER_TERM_AND_PAGE);
  return { passages: scored(db, pages), isCut: stoppedAt > 0 || isLong };
}

type PassageRow = [id: number, label: string, weight: number, length: number];

function scored(db: Database, pages: ReadonlyMap<number, readonly TermMatch[]>): RankedPassage[] {
  const kept = ({ passageIds }: TermMatch): readonly number[] => passageIds.slice(-MAX_PASSAGES_PER_TERM_AND_PAGE);
  const rows = db
    .sql<PassageRow>(
      'SELECT passages.id, label, weight, length FROM json_each(?) CROSS JOIN passages ON passages.id = value',
    )
    .raw()
    .all(JSON.stringify([...pages.values()].flat().flatMap(kept)));
  const rowById = new Map(rows.map((row) => [row[0], row]));
  const passages: RankedPassage[] = [];
  for (const [contentId, matches] of pages) {
    const own = new Map<number, RankedPassage>();
    let pageBonus = 1;
    for (const match of matches) {
      for (const id of kept(match)) {
        const row = rowById.get(id);
        if (row === undefined) continue;
        const [, label, weight, length] = row;
        const otherLength = Math.max(0, length - match.term.text.length);
        const passage = own.get(id) ?? { id, contentId, label, score: 0 };
        passage.score += (weight * match.rarity) / Math.sqrt(1 + otherLength / TYPICAL_LENGTH);
        own.set(id, passage);
        if (label === 'title') pageBonus = TITLED_PAGE_BONUS;
      }
    }
    for (const [rank, passage] of [...own.values()].sort((a, b) => b.score - a.score || a.id - b.id).entries()) {
      passage.score *= pageBonus / (1 + FURTHER_HIT_DISCOUNT * rank);
      passages.push(passage);
    }
  }
  return passages.sort((a, b) => b.score - a.score);
}
