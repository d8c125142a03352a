import { type PackedPage, packPage, siteOf } from '../archive/store.js';
import type { Database } from '../db/database.js';
import type { Claim } from '../domain/claim.js';
import type { FetchedPage } from '../domain/fetched-page.js';
import type { Query } from '../domain/query.js';
import { createExtractor } from '../extract/extractor.js';
import { createRuleReader } from '../extract/rule-reader.js';
import { Gazetteer } from '../gazetteer/gazetteer.js';
import { linksOf } from '../page/links.js';
import type { Page } from '../page/page.js';
import { readPage } from '../page/read.js';
import { loadLinkCues, scoreLinks } from '../relevance/link-scores.js';
import { type Relevance, relevanceOf, type Topic, topicOf } from '../relevance/relevance.js';
import { isWorthStoring } from '../review/claims.js';
import { namesOnlyOutside, speaksOfOutside, territoryOf } from '../review/territory.js';
import type { Settings } from '../settings/settings.js';
import { loadLearntStages } from './learnt-stages.js';

export interface AnalysisRequest {
  page: FetchedPage;
  /** Without one, as in `ingest`, no page is dropped for relevance. */
  query: Query | null;
  /** The score of the link that led here. */
  parentScore: number;
  wantsLinks: boolean;
}

/** Plain data, so that it can cross from a thread or another machine. */
export interface PageAnalysis {
  packed: PackedPage;
  relevance: Relevance | null;
  claims: Claim[];
  links: { url: string; score: number }[];
  /** The further pages of a list that a site rule reads; they count as no deeper than this one. */
  nextUrls: string[];
  /** For the operator, such as that a site no longer fits its rule. */
  warnings: string[];
  readWith: string;
}

/** The stages that one page goes through. It only reads the database. */
export interface Analyser {
  /** Changes with anything that would read other claims from the same page. */
  readonly version: string;
  /** @throws PageFailure for a page that cannot be read */
  analyse(request: AnalysisRequest): PageAnalysis;
}

/** A page without a score of its own, such as a site's index, hands on this much of its link's. */
const INHERITED_SHARE = 0.5;

export function createAnalyser(db: Database, settings: Settings): Analyser {
  const gazetteer = new Gazetteer(db);
  const extractor = createExtractor(settings, gazetteer);
  const territory = territoryOf(settings, gazetteer);
  const cues = loadLinkCues(settings.lexicons);
  const startSites = new Set(settings.startUrl.map(siteOf));
  const learnt = loadLearntStages(settings);
  const rules = createRuleReader(db, gazetteer);
  const version = [extractor.version, rules.version, learnt.version].filter(Boolean).join(' ');

  function judge(page: Page, topic: Topic, fitsRule: boolean): Relevance {
    const relevance = relevanceOf(page, topic, settings);
    if (fitsRule) return relevance.kept ? relevance : { ...relevance, kept: true, reason: 'site-rule' };
    const isFiltered = relevance.kept && learnt.judge(page)?.keep === false;
    return isFiltered ? { ...relevance, kept: false, reason: 'learnt-filter' } : relevance;
  }

  function linksWorthFollowing(page: Page, topic: Topic | null, isKept: boolean, score: number): PageAnalysis['links'] {
    // The way to a relevant page on the user's own start site leads through indexes that say nothing themselves.
    const startSite = startSites.has(siteOf(page.url)) ? siteOf(page.url) : null;
    return scoreLinks(linksOf(page.tree, page.url), topic, score, cues)
      .filter((link) => isKept || link.namesPlace || (startSite !== null && siteOf(link.url) === startSite))
      .filter((link) => !namesOnlyOutside(territory, link.anchor, gazetteer))
      .map((link) => ({ url: link.url, score: link.score }));
  }

  return {
    version,
    analyse({ page: fetched, query, parentScore, wantsLinks }: AnalysisRequest): PageAnalysis {
      const page = readPage(fetched);
      const topic = query && topicOf(query);
      const byRules = rules.read(page);
      const relevance = topic && judge(page, topic, byRules.claims.length > 0);
      const isKept = relevance?.kept ?? true;
      const read = isKept ? extractor.extract(page, query?.hintIds) : null;
      // Where a rule knows the page's names, the tagger would only add pieces of them and the footer.
      const byText = read?.claims.filter(({ kind }) => kind !== 'mention' || byRules.claims.length === 0) ?? [];
      const claims = isKept ? [...byRules.claims, ...byText, ...learnt.claims(page, gazetteer)] : [];
      const score = relevance?.kept ? relevance.score : parentScore * INHERITED_SHARE;
      const follows = wantsLinks && !speaksOfOutside(territory, claims, gazetteer);
      return {
        packed: packPage(fetched, page.title, read?.publishedAt ?? null),
        relevance,
        claims: claims.filter((claim) => isWorthStoring(claim, gazetteer)),
        links: follows ? linksWorthFollowing(page, topic, isKept, score) : [],
        nextUrls: byRules.nextUrls,
        warnings: byRules.warnings,
        readWith: version,
      };
    },
  };
}
