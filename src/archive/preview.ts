import type { Database } from '../db/database.js';
import { PageFailure } from '../domain/fetched-page.js';
import { readPage } from '../page/read.js';
import { compileRule, type RuleReading } from '../rules/apply.js';
import { pagePatternOf } from '../rules/page-patterns.js';
import type { SiteRule } from '../rules/rule.js';
import { archivedPage } from './store.js';

interface SiblingPage {
  contentId: number;
  url: string;
  title: string;
}

/** How many addresses on either side of the sample's, in alphabetical order, are looked at. */
const NEIGHBOURS = 500;
/** How many pages a preview reads for each that it shows, to pass over those of other templates. */
const TRIES_PER_PAGE = 4;

/** Archived pages that are likely of the same template as this one, by their addresses; the likeliest first. */
function siblingPages(db: Database, contentId: number, limit: number): SiblingPage[] {
  const own = db
    .sql<{ url: string; site: string }>(
      'SELECT url, site FROM captures WHERE content_id = ? ORDER BY last_seen_at DESC',
    )
    .get(contentId);
  if (own === undefined) return [];
  const side = (comparison: string, order: string): SiblingPage[] =>
    db
      .sql<SiblingPage>(
        `SELECT content_id AS contentId, url, title
         FROM (SELECT * FROM captures WHERE url ${comparison} @url ORDER BY url ${order} LIMIT ${NEIGHBOURS})
         JOIN bodies USING (content_id) JOIN contents ON id = content_id
         WHERE site = @site AND gone_at IS NULL AND content_id != @contentId ORDER BY url ${order}`,
      )
      .all({ ...own, contentId });
  const kindOf = (url: string): string => pagePatternOf(url) ?? url.slice(0, url.lastIndexOf('/'));
  const ranked = [side('>', 'ASC'), side('<', 'DESC')]
    .flatMap((pages) =>
      pages.map((page, at) => ({ page, rank: at + (kindOf(page.url) === kindOf(own.url) ? 0 : NEIGHBOURS) })),
    )
    .sort((a, b) => a.rank - b.rank);
  return [...new Map(ranked.map(({ page }) => [page.contentId, page])).values()].slice(0, limit);
}

export interface PagePreview extends SiblingPage, RuleReading {}

/** What a rule reads on the siblings of an archived page. Pages that it fits come before those that it does not. */
export function previewRule(db: Database, rule: SiteRule, contentId: number, limit: number): PagePreview[] {
  const read = compileRule(rule);
  const fitting: PagePreview[] = [];
  const others: PagePreview[] = [];
  for (const sibling of siblingPages(db, contentId, limit * TRIES_PER_PAGE)) {
    const page = archivedPage(db, sibling.contentId);
    if (fitting.length === limit) break;
    try {
      const reading = page && read(readPage(page));
      if (reading) (reading.problem === null ? fitting : others).push({ ...sibling, ...reading });
    } catch (error) {
      if (!(error instanceof PageFailure)) throw error;
    }
  }
  return [...fitting, ...others].slice(0, limit);
}
