import { workerData } from 'piscina';
import { openDatabase } from '../../db/database.js';
import { type Attempt, attempt } from '../../domain/attempt.js';
import type { Settings } from '../../settings/settings.js';
import type { AnalysisRequest, PageAnalysis } from '../analyse-page.js';
import { TimedAnalyser } from './timed-analyser.js';

let analyser: TimedAnalyser | undefined;

function threadAnalyser(): TimedAnalyser {
  const settings = workerData as Settings;
  analyser ??= new TimedAnalyser(openDatabase(settings.db, { readOnly: true }), settings);
  return analyser;
}

export function version(): Promise<Attempt<string>> {
  return attempt(() => threadAnalyser().version);
}

export default function analyse(request: AnalysisRequest): Promise<Attempt<PageAnalysis>> {
  return attempt(() => threadAnalyser().analyse(request));
}
