// The public surface. What is exported here keeps working in every later release.

export type { Candidate, Decision, DecisionRequest } from './domain/candidate.js';
export { ToposcoutError } from './domain/errors.js';
export type { Place } from './domain/place.js';
export { openToposcout, type QueryResult, type Toposcout } from './library.js';
export type { RunSummary } from './pipeline/conclude.js';
export type { CandidateDetail } from './review/detail.js';
export type { Settings } from './settings/settings.js';
