import { type DatumClue, type FoundPoint, pairOfCells, parsePair, speaksForItself } from './found-point.js';
import { datumNamedIn, isCentreKey, meaningOfKey } from './keys.js';

/** A point that is not yet tied to a node. */
export type Spot = Omit<FoundPoint, 'form' | 'node'>;

const MAY_BE_ANGLE = /^[^\d]{0,6}\d{1,3}[.°度]\d/;

/** Gathers keyed values, of one element or one object, and makes points of those whose keys say so. */
export class KeyedValues {
  datum: DatumClue | undefined;
  private readonly found: Spot[] = [];
  private halves: Map<string, { holds: 'lon' | 'lat'; key: string; value: string }> | undefined;

  /** Returns the point that this value completes. */
  add(key: string, value: string): Spot | null {
    const meaning = MAY_BE_ANGLE.test(value) ? meaningOfKey(key) : null;
    if (meaning === null) return null;
    let quote = `${key}=${value}`;
    let pair: ReturnType<typeof parsePair>;
    if (meaning.holds === 'pair') {
      pair = parsePair(value, meaning.order);
    } else {
      this.halves ??= new Map();
      const other = this.halves.get(meaning.family);
      if (other === undefined || other.holds === meaning.holds) {
        this.halves.set(meaning.family, { holds: meaning.holds, key, value });
        return null;
      }
      this.halves.delete(meaning.family);
      pair = meaning.holds === 'lon' ? pairOfCells(value, other.value) : pairOfCells(other.value, value);
      quote = `${other.key}=${other.value} ${quote}`;
    }
    if (pair === null || (meaning.isVague && !speaksForItself(pair))) return null;
    const spot = { ...pair, quote, datum: datumNamedIn(key), isViewCentre: isCentreKey(key) };
    this.found.push(spot);
    return spot;
  }

  /** @param outerKey the key that all these values stand under, such as `baidu` or `center` */
  spots(outerKey = ''): Spot[] {
    return this.found.map((spot) => ({
      ...spot,
      datum: spot.datum ?? this.datum ?? datumNamedIn(outerKey),
      isViewCentre: spot.isViewCentre || isCentreKey(outerKey),
    }));
  }
}
