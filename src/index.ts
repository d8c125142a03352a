// The public surface. What is exported here keeps working in every later release.

export type { Candidate, CandidateEdits, Decision, DecisionRequest, SourcedClaim } from './domain/candidate.js';
export type { Claim, Evidence, PageClaims } from './domain/claim.js';
export { type ErrorCode, ToposcoutError } from './domain/errors.js';
export type { Datum, Direction, Location, UncertainPoint, Wgs84Point } from './domain/location.js';
export type { Mention } from './domain/mention.js';
export type { Place, PlaceType } from './domain/place.js';
export type { LookupQuery } from './gazetteer/lookup.js';
export { type OpenOptions, openToposcout, type Toposcout } from './library.js';
export type { RunSummary } from './pipeline/conclude.js';
export type { QueryResult } from './pipeline/query.js';
export type { RunOptions } from './pipeline/run.js';
export type { CandidateDetail } from './review/detail.js';
export type { QueueFilter } from './review/queue.js';
export type { Settings } from './settings/settings.js';
export type { LocationEstimate } from './spatial/locate/estimate.js';
