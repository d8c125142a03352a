import { ARCHIVE_TABLES } from './schema/archive.js';
import { CRAWL_TABLES } from './schema/crawl.js';
import { DATASETS_TABLES } from './schema/datasets.js';
import { GAZETTEER_TABLES } from './schema/gazetteer.js';
import { REVIEW_TABLES } from './schema/review.js';
import { RULES_TABLES } from './schema/rules.js';
import { RUNS_TABLES } from './schema/runs.js';
import { SEARCH_TABLES } from './schema/search.js';
import { SEEDS_TABLES } from './schema/seeds.js';

/** Entry N takes a database from version N to N + 1. A released entry never changes: add another. */
export const MIGRATIONS: readonly string[] = [
  [
    RUNS_TABLES,
    GAZETTEER_TABLES,
    ARCHIVE_TABLES,
    CRAWL_TABLES,
    REVIEW_TABLES,
    SEEDS_TABLES,
    RULES_TABLES,
    SEARCH_TABLES,
    DATASETS_TABLES,
  ].join('\n'),
];
