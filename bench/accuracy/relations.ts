import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Direction } from '../../dist/domain/location.js';
import { sortClaims } from '../../dist/extract/sorted-claims.js';
import { readPage } from '../../dist/page/read.js';
import { oppositeOf } from '../../dist/spatial/geometry.js';
import type { Measurement } from '../main.js';
import { readKey, withExtractor } from '../support/extraction.js';
import { isOneOf } from '../support/spellings.js';
import { type Keyed, Tally } from '../support/tally.js';

interface Relation<Name> extends Keyed {
  target: Name;
  reference: Name;
  direction: Direction | null;
  metres: number | null;
}

interface Statement<Name> extends Keyed {
  target: Name;
  reference: Name;
  value: Direction | number;
}

interface KeyedName extends Keyed {
  place: string[];
  other: string;
  kind: 'alias' | 'former';
}

interface KeyedPage {
  file: string;
  url: string;
  relations: Relation<string[]>[];
  names: KeyedName[];
}

const DISTANCE_TOLERANCE = 0.1;

/** A page may give a direction and a distance in one clause or two, so they are scored apart. */
function statementsOf<Name>(relations: readonly Relation<Name>[]): Statement<Name>[] {
  return relations.flatMap(({ target, reference, direction, metres, optional }) =>
    [direction, metres].flatMap((value) => (value === null ? [] : [{ target, reference, value, optional }])),
  );
}

/** How many of the two names agree, where the value does. A east of B is also B west of A. */
function namesInCommon({ target, reference, value }: Statement<string>, truth: Statement<string[]>): number {
  const agrees = (stated: Direction | number): boolean =>
    typeof stated === 'number' && typeof truth.value === 'number'
      ? Math.abs(stated - truth.value) <= DISTANCE_TOLERANCE * Math.max(stated, truth.value)
      : stated === truth.value;
  const count = (first: string, second: string): number =>
    Number(isOneOf(first, truth.target)) + Number(isOneOf(second, truth.reference));
  const reversed = typeof value === 'number' ? value : oppositeOf(value);
  return Math.max(agrees(value) ? count(target, reference) : 0, agrees(reversed) ? count(reference, target) : 0);
}

/** Directions, distances and other names, against the key in `pages.jsonl`. */
const measure: Measurement = (dataFolder, flags) =>
  withExtractor((extractor) => {
    const listsErrors = flags.includes('--errors');
    const relations = new Tally<Statement<string>, Statement<string[]>>(
      'Directions and distances',
      {
        matches: (answer, truth) => namesInCommon(answer, truth) === 2,
        excuses: (answer, truth) => namesInCommon(answer, truth) > 0,
      },
      listsErrors,
    );
    const names = new Tally<{ place: string; other: string }, KeyedName>(
      'Other names',
      {
        // Either of two aliases may be taken for the main name.
        matches: ({ place, other }, truth) =>
          (isOneOf(place, truth.place) && isOneOf(other, [truth.other])) ||
          (truth.kind === 'alias' && isOneOf(other, truth.place) && isOneOf(place, [truth.other])),
        excuses: ({ other }, truth) => isOneOf(other, [truth.other]),
      },
      listsErrors,
    );
    for (const key of readKey<KeyedPage>(dataFolder as string, 'pages.jsonl')) {
      const body = readFileSync(join(dataFolder as string, 'pages', key.file));
      const found = sortClaims(extractor.extract(readPage({ url: key.url, body, contentType: null })));
      relations.add(key.file, statementsOf<string>(found.relations), statementsOf(key.relations));
      names.add(
        key.file,
        found.names.map(({ place, other }) => ({ place, other })),
        key.names,
      );
    }
    relations.print();
    names.print();
  });

export default measure;
