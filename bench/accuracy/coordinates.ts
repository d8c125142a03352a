import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { WrittenPoint } from '../../dist/domain/location.js';
import { readPage } from '../../dist/page/read.js';
import type { Measurement } from '../main.js';
import { readKey, withExtractor } from '../support/extraction.js';
import { isOneOf } from '../support/spellings.js';
import { type Judge, type Keyed, Tally } from '../support/tally.js';
import { printFigure } from '../timing.js';

type Answer = WrittenPoint & { place: string };
type KeyedPoint = WrittenPoint & Keyed & { place: string[]; form: string };

const TOLERANCE_DEGREES = 0.002;

function isSamePoint(a: WrittenPoint, b: WrittenPoint): boolean {
  return Math.max(Math.abs(a.lon - b.lon), Math.abs(a.lat - b.lat)) < TOLERANCE_DEGREES;
}

const JUDGE: Judge<Answer, KeyedPoint> = {
  matches: (answer, truth) => isSamePoint(answer, truth) && isOneOf(answer.place, truth.place),
  excuses: isSamePoint,
};

/** Names paired with coordinates as written, and their datums, against the key in `pages.jsonl`. */
const measure: Measurement = (dataFolder, flags) =>
  withExtractor((extractor) => {
    const inLists = new Tally('Coordinates in lists', JUDGE, flags.includes('--errors'));
    const elsewhere = new Tally('Coordinates elsewhere', JUDGE, flags.includes('--errors'));
    const datums = new Map<string, boolean[]>();
    const keys = readKey<{ file: string; url: string; coordinates: KeyedPoint[] }>(dataFolder as string, 'pages.jsonl');
    for (const { file, url, coordinates } of keys) {
      const body = readFileSync(join(dataFolder as string, 'pages', file));
      const { claims } = extractor.extract(readPage({ url, body, contentType: null }));
      const answers = claims.flatMap((claim) =>
        claim.kind === 'coordinate' ? { place: claim.place, ...claim.written } : [],
      );
      const isList = coordinates.filter(({ form }) => form === 'attribute').length > 1;
      (isList ? inLists : elsewhere).add(file, answers, coordinates);
      for (const truth of coordinates.filter(({ datum, optional }) => datum !== 'unknown' && !optional)) {
        const there = answers.filter((answer) => isSamePoint(answer, truth));
        const isRight = there.length > 0 && there.every(({ datum }) => datum === truth.datum);
        datums.set(truth.datum, [...(datums.get(truth.datum) ?? []), isRight]);
      }
    }
    inLists.print();
    elsewhere.print();
    for (const [datum, results] of datums) {
      printFigure(
        `Datum ${datum}: recall`,
        results.filter(Boolean).length / results.length,
        `(${results.length} in the key)`,
      );
    }
  });

export default measure;
