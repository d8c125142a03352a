import { pageOutcomes } from '../../src/crawler/crawls.js';
import type { Database } from '../../src/db/database.js';
import { openDatabase } from '../../src/db/database.js';
import type { Workspace } from '../../src/gazetteer/workspace.js';
import { crawlQuery } from '../../src/pipeline/crawl.js';
import { type Run, type RunKind, type RunOptions, withRun } from '../../src/pipeline/run.js';
import { html, type Route, redirect, serve } from './site.js';

export const QUERY = {
  name: '青龙寺',
  term: '东南',
  direction: 'SE' as const,
  aliases: [],
  qualifier: null,
  hintIds: [],
};

/** A page that is relevant to `QUERY`, and says where a village lies. */
export function villagePage(village: string, links: string[] = [], kilometres = 3) {
  return html(`青龙寺东南的${village}`, `${village}位于青龙寺东南${kilometres}公里处。`, links);
}

/** Carries out a run, and gives each page's `outcome reason` by its path. */
export async function outcomesOf(
  workspace: Workspace,
  job: (run: Run) => Promise<unknown>,
  options: RunOptions & { kind?: RunKind } = {},
) {
  const runId = await withRun(workspace, { kind: 'query', label: 'test', ...options }, async (run) => {
    await job(run);
    return run.id;
  });
  const outcomes = pageOutcomes(workspace.db, { runId });
  return Object.fromEntries(
    outcomes.map(({ url, outcome, reason }) => [url.replace(/^.*?\/\/[^/]*/, ''), `${outcome} ${reason}`]),
  );
}

export function searchGiving(urls: string[]) {
  return { name: 'test', search: async () => urls.map((url) => ({ url, title: '' })) };
}

/** Crawls from these URLs, as if a search for `QUERY` had found them. */
export function crawlFrom(workspace: Workspace, urls: string[], options: RunOptions & { kind?: RunKind } = {}) {
  return outcomesOf(workspace, (run) => crawlQuery(run, QUERY, searchGiving(urls)), options);
}

/**
 * Pages that link across two origins, so that most can be reached by ways of different length. Villages recur, with
 * distances that disagree; there are dead links, redirects, irrelevant pages and one text under two addresses.
 */
function tangledSite(pages: number, origins: string[]): Record<string, Route> {
  const syllables = [...'石柳杨桃竹松梅溪'];
  const urlOf = (n: number) => `${origins[n % origins.length]}/${n % pages}`;
  const routes: Record<string, Route> = {};
  for (let n = 0; n < pages; n++) {
    const links = [urlOf(2 * n + 1), urlOf(2 * n + 2), urlOf(7 * n + 3)];
    if (n % 9 === 0) links.push(`/dead-${n}`, `/moved-${n}`, `/copy-${n % 2}`, '/weather');
    routes[`/${n}`] = villagePage(`${syllables[n % 8]}${'桥湾坪'[n % 3]}村`, links, 1 + (n % 5));
    routes[`/moved-${n}`] = redirect(urlOf(n + 5));
  }
  const copy = villagePage('白云村');
  return { ...routes, '/copy-0': copy, '/copy-1': copy, '/weather': html('天气', '明天东南风三级。') };
}

export async function serveTangledSite(pages: number) {
  const routes: Record<string, Route> = {};
  const hosts = [await serve(routes, () => site.onRequest?.()), await serve(routes, () => site.onRequest?.())];
  Object.assign(
    routes,
    tangledSite(
      pages,
      hosts.map(({ origin }) => origin),
    ),
  );
  const site = {
    routes,
    hosts,
    startUrl: `${hosts[0].origin}/0`,
    onRequest: null as (() => unknown) | null,
    requestCount: () => hosts[0].requests.length + hosts[1].requests.length,
    requestsFor: (path: string) => hosts.flatMap((host) => host.paths()).filter((asked) => asked === path).length,
  };
  return site;
}

/** What a run leaves for review, without ids and times. */
export function resultsIn(database: Database | string) {
  const db = typeof database === 'string' ? openDatabase(database, { readOnly: true }) : database;
  const rows = (sql: string) =>
    db.connection
      .prepare(sql)
      .raw()
      .all()
      .map((row) => JSON.stringify(row))
      .sort();
  const results = {
    pages: rows('SELECT url, depth, outcome, score, hash FROM frontier LEFT JOIN contents ON contents.id = content_id'),
    captures: rows('SELECT url, hash, gone_at FROM captures JOIN contents ON contents.id = content_id'),
    claims: rows(`SELECT hash, key, body, candidates.topic FROM claims JOIN contents ON contents.id = content_id
                  LEFT JOIN candidates ON candidates.id = candidate_id`),
    candidates: rows(
      'SELECT topic, name, kind, status, set_aside, stale, confidence, rank, sites, lon, lat FROM candidates',
    ),
    runs: rows('SELECT kind, label, status FROM runs'),
  };
  if (typeof database === 'string') db.close();
  return results;
}
