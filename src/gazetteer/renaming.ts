import { isDeepStrictEqual } from 'node:util';
import type { Trust } from '../domain/location.js';
import type { PlaceName, WorldDate } from '../domain/place.js';
import { nameKey } from '../text/fold.js';
import { shortNamesOf } from './short-name.js';
import { completeName } from './write-records.js';

export interface NewMainName {
  name: string;
  trust: Trust;
  date?: WorldDate | null;
  standard?: boolean;
  /** The old name was only misspelt, and is dropped. */
  correction?: boolean;
}

/** The name rows that a new main name removes and adds. `names` are the place's, the main one first. */
export function renaming(
  [old, ...others]: readonly PlaceName[],
  { name, trust, date = null, standard, correction }: NewMainName,
  isDivision: boolean,
): { removed: PlaceName[]; added: PlaceName[] } {
  const isSame = nameKey(name) === nameKey(old.name);
  const validFrom = date ?? (isSame || correction ? old.validFrom : null);
  const main = completeName({ name, kind: 'main', trust, standard: standard ?? (isSame && old.standard), validFrom });
  if (isSame) {
    // Only the user can respell a name, or mark it as standard.
    const differs = trust === 'user' && !isDeepStrictEqual(main, old);
    return differs ? { removed: [old], added: [main] } : { removed: [], added: [] };
  }
  const current = others.filter(({ validTo }) => validTo === null);
  const shortNames = isDivision ? shortNamesOf(name) : [];
  const lapsed = current.filter(
    (other) => shortNamesOf(old.name).includes(other.name) && ![name, ...shortNames].includes(other.name),
  );
  const ended: PlaceName[] = [
    { ...old, kind: 'former', standard: false, validTo: date },
    // With a date, a short name stays one: `--as-of` takes a dated former name for the main name of its time.
    ...lapsed.map((short): PlaceName => ({ ...short, kind: date === null ? 'former' : 'short', validTo: date })),
  ];
  const newShortNames = shortNames.filter((short) => !current.some((other) => other.name === short));
  return {
    removed: [old, ...lapsed, ...current.filter((other) => nameKey(other.name) === nameKey(name))],
    added: [
      main,
      ...(correction ? [] : ended),
      ...newShortNames.map((short) => completeName({ name: short, kind: 'short', trust, validFrom })),
    ],
  };
}
