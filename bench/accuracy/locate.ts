import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { WrittenPoint } from '../../dist/domain/location.js';
import { createLocator } from '../../dist/extract/locate-text.js';
import { importFile } from '../../dist/gazetteer/import/import-file.js';
import { openWorkspace, type Workspace } from '../../dist/gazetteer/workspace.js';
import { toWgs84 } from '../../dist/spatial/datum.js';
import { distanceMetres } from '../../dist/spatial/geometry.js';
import type { Measurement } from '../main.js';
import { readKey } from '../support/extraction.js';
import { percentile, printFigure } from '../timing.js';

type Case = WrittenPoint & { text: string };

interface Outcome {
  text: string;
  /** Infinite where there is no answer. */
  errorKm: number;
  radiusKm: number | null;
}

const STATES_OFFSET = /[东西南北].{0,6}?[\d一二两三四五六七八九十]+[余多]?(?:公里|千米|km)/;
const LISTED_ERROR_KM = 20;

function outcomesOf(cases: readonly Case[], { settings, gazetteer }: Workspace): Outcome[] {
  const locate = createLocator(settings, gazetteer);
  return cases.map(({ text, ...written }) => {
    const { location } = locate(text);
    if (location === null) return { text, errorKm: Number.POSITIVE_INFINITY, radiusKm: null };
    return { text, errorKm: distanceMetres(location, toWgs84(written)) / 1000, radiusKm: location.radiusMetres / 1000 };
  });
}

function correlation(a: readonly number[], b: readonly number[]): number {
  const centred = (values: readonly number[]): number[] => {
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return values.map((value) => value - mean);
  };
  const dot = (x: readonly number[], y: readonly number[]): number =>
    x.reduce((sum, value, at) => sum + value * y[at], 0);
  const [x, y] = [centred(a), centred(b)];
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

function report(heading: string, outcomes: readonly Outcome[]): void {
  const answered = outcomes.filter((outcome): outcome is Outcome & { radiusKm: number } => outcome.radiusKm !== null);
  const medianError = (some: readonly Outcome[]): number =>
    percentile(
      some.map(({ errorKm }) => errorKm),
      0.5,
    );
  const radii = answered.map(({ radiusKm }) => radiusKm);
  const logOf = (km: number): number => Math.log(km + 0.1);
  console.log(`${heading} (${outcomes.length} descriptions)`);
  printFigure('  Answered', answered.length / outcomes.length);
  printFigure('  Median error', medianError(outcomes), 'km');
  printFigure(
    '  Median error where an offset is stated',
    medianError(outcomes.filter(({ text }) => STATES_OFFSET.test(text))),
    'km',
  );
  printFigure(
    '  Inside the radius',
    answered.filter(({ errorKm, radiusKm }) => errorKm <= radiusKm).length / answered.length,
  );
  printFigure('  Median radius', percentile(radii, 0.5), 'km');
  printFigure(
    '  Correlation of log radius and log error',
    correlation(
      radii.map(logOf),
      answered.map(({ errorKm }) => logOf(errorKm)),
    ),
  );
}

/** Positions estimated from the descriptions in `located.jsonl`, before and after importing `divisions.csv`. */
const measure: Measurement = async (dataFolder, flags) => {
  const cases = readKey<Case>(dataFolder as string, 'located.jsonl');
  const folder = mkdtempSync(join(tmpdir(), 'toposcout-bench-'));
  const workspace = await openWorkspace({ db: join(folder, 'bench.sqlite') });
  try {
    report('With the starter gazetteer alone', outcomesOf(cases, workspace));
    await importFile(workspace, join(dataFolder as string, 'divisions.csv'), { datum: 'gcj02' });
    const outcomes = outcomesOf(cases, workspace);
    report('With the divisions imported', outcomes);
    report(
      'Lines 2, 4, 6…, on which no constant was set',
      outcomes.filter((_, index) => index % 2 === 1),
    );
    for (const { text, errorKm } of flags.includes('--errors') ? outcomes : []) {
      if (errorKm > LISTED_ERROR_KM) console.log(`${errorKm.toFixed(0)} km`, text);
    }
  } finally {
    workspace.db.close();
    rmSync(folder, { recursive: true });
  }
};

export default measure;
