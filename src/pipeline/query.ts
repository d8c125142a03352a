import { type PageOutcome, pageOutcomes } from '../crawler/crawls.js';
import type { Query } from '../domain/query.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { type Answer, answerOf } from '../review/answer.js';
import { checkPolicy } from '../review/policy.js';
import { withKnownPlace } from '../seeds/known-query.js';
import { createSearch } from '../seeds/providers/search.js';
import { parseQuery, queryLabel } from '../seeds/query.js';
import { loadSpatialLexicon } from '../spatial/relations/lexicon.js';
import { concludeRun, NO_CONTACT, type RunSummary } from './conclude.js';
import { crawlQuery } from './crawl.js';
import { type RunOptions, withRun } from './run.js';

/** Why no place answers a query. */
type EmptyReason = 'no-hits' | 'no-page-read' | 'no-page-relevant' | 'nothing-stated';

export interface QueryResult extends RunSummary {
  query: Query;
  answer: Answer;
  /** Set when `answer.around` is empty. */
  empty: { reason: EmptyReason; text: string } | null;
  /** Every page, with why it was kept or dropped. */
  outcomes: PageOutcome[];
}

/** Asks one question, such as "莫高窟+东南": search, crawl, read, merge into candidates, answer. */
export async function runQuery(workspace: Workspace, text: string, options: RunOptions = {}): Promise<QueryResult> {
  const { db, gazetteer, settings } = workspace;
  const lexicon = loadSpatialLexicon(settings.lexicons);
  const query = withKnownPlace(parseQuery(text, lexicon, gazetteer), gazetteer);
  checkPolicy(settings);
  const search = createSearch(db, settings, options.onNote);
  return withRun(workspace, { ...options, kind: 'query', label: queryLabel(query) }, async (run) => {
    await crawlQuery(run, query, search);
    if (settings.contact === null) run.note(NO_CONTACT);
    const summary = await concludeRun(run);
    const outcomes = pageOutcomes(db, { runId: run.id });
    const keptIds = outcomes.flatMap(({ outcome, contentId }) =>
      outcome === 'kept' && contentId !== null ? contentId : [],
    );
    const answer = answerOf(workspace, query, query.term === null ? null : lexicon.meaningOf(query.term), keptIds);
    return {
      ...summary,
      query,
      answer,
      empty: answer.around.length > 0 ? null : whyEmpty(query, summary, outcomes),
      outcomes,
    };
  });
}

function whyEmpty(query: Query, { run, pages }: RunSummary, outcomes: readonly PageOutcome[]): QueryResult['empty'] {
  const { name, term } = query;
  if (outcomes.length === 0)
    return { reason: 'no-hits', text: 'The search found no page. Try another spelling or another --provider.' };
  if (pages.fetched === 0) {
    const { detail } = outcomes.find(({ outcome }) => outcome !== 'redirected') ?? outcomes[0];
    return {
      reason: 'no-page-read',
      text: `No page could be read (the first: ${detail}). See: toposcout runs ${run} --pages`,
    };
  }
  if (pages.relevant === 0) {
    return {
      reason: 'no-page-relevant',
      text: `None of the ${pages.fetched} pages read is about ${name}. See why: toposcout runs ${run} --pages`,
    };
  }
  const wanted = term === null ? `places anything relative to ${name}` : `puts a place ${term} of ${name}`;
  return {
    reason: 'nothing-stated',
    text: `${name} is named on ${pages.relevant} of the pages read, but none ${wanted}, and no known place fits.`,
  };
}
