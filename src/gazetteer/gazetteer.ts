import type { Database } from '../db/database.js';
import { ToposcoutError } from '../domain/errors.js';
import type { GazetteerView, NameMatch } from '../domain/gazetteer-view.js';
import type { Wgs84Box, Wgs84Point } from '../domain/location.js';
import type { Place, PlaceSummary, WorldDate } from '../domain/place.js';
import { nameKey } from '../text/fold.js';
import { largestDivisionsInBox, pointsInBox, pointsNear } from './bands.js';
import { Freshness } from './freshness.js';
import { type LookupPage, type LookupQuery, lookUp } from './lookup.js';
import { idsNamed } from './name-search.js';
import { MAX_DEPTH, readPlace } from './read-place.js';
import { noSuchPlace, resolveRecord } from './records.js';

const MAX_CACHE_ENTRIES = 50_000;

/** Reads places. It never writes, so threads can make one on a read-only connection. */
export class Gazetteer implements GazetteerView {
  private readonly freshness: Freshness;
  private readonly matches = new Map<string, readonly NameMatch[]>();
  private readonly summaries = new Map<number, PlaceSummary | null>();
  private readonly ancestors = new Map<number, readonly PlaceSummary[]>();
  private readonly subdivisions = new Map<number, readonly PlaceSummary[]>();

  constructor(private readonly db: Database) {
    this.freshness = new Freshness(db);
  }

  /** Current places before abolished ones, main names before others, larger divisions first. */
  placesNamed(name: string): readonly NameMatch[] {
    return this.cached(this.matches, name, () =>
      idsNamed(this.db, nameKey(name)).flatMap(({ id, matchedAs }) => {
        const place = this.summaryOf(id);
        return place?.id === id ? [{ place, matchedAs }] : [];
      }),
    );
  }

  summaryOf(placeId: number): PlaceSummary | null {
    return this.cached(this.summaries, placeId, () => {
      const record = resolveRecord(this.db, placeId);
      if (record === null) return null;
      const { id, name, type, level, code, parentId, location, validTo } = record;
      return { id, name, type, level, code, parentId, location, validTo };
    });
  }

  ancestorsOf(placeId: number): readonly PlaceSummary[] {
    return this.cached(this.ancestors, placeId, () => {
      const chain: PlaceSummary[] = [];
      for (let place = this.summaryOf(placeId); place?.parentId != null && chain.length < MAX_DEPTH; ) {
        place = this.summaryOf(place.parentId);
        if (place !== null) chain.push(place);
      }
      return chain;
    });
  }

  /** Abolished divisions are left out. */
  subdivisionsOf(placeId: number): readonly PlaceSummary[] {
    return this.cached(this.subdivisions, placeId, () =>
      this.db
        .sql<number>(
          `SELECT id FROM places
           WHERE parent_id = ? AND level IS NOT NULL AND merged_into IS NULL AND valid_to IS NULL ORDER BY id`,
        )
        .pluck()
        .all(this.summaryOf(placeId)?.id ?? null)
        .flatMap((id) => this.summaryOf(id) ?? []),
    );
  }

  /** Abolished places are left out. */
  placesNear(centre: Wgs84Point, radiusMetres: number, limit: number): readonly PlaceSummary[] {
    const found: PlaceSummary[] = [];
    for (const { id } of pointsNear(this.db, centre, radiusMetres)) {
      const place = this.summaryOf(id);
      if (place?.id === id && place.validTo === null && found.push(place) >= limit) break;
    }
    return found.slice(0, limit);
  }

  /** For a map's labels: current places, larger divisions first, and other places only while there is room. */
  placesInBox(box: Wgs84Box, limit: number): PlaceSummary[] {
    const ids = new Set(largestDivisionsInBox(this.db, box, limit));
    for (const { id } of ids.size < limit ? pointsInBox(this.db, box) : []) {
      const place = this.summaryOf(id);
      if (place?.id === id && place.validTo === null && ids.add(id).size >= limit) break;
    }
    return [...ids].flatMap((id) => this.summaryOf(id) ?? []);
  }

  /** Follows redirects. With `asOf`: the place as it was on that date, or null if it did not exist then. */
  get(placeId: number, asOf?: WorldDate): Place | null {
    return this.atOneMoment(() => readPlace(this.db, placeId, asOf));
  }

  lookup(query: LookupQuery): LookupPage {
    return this.atOneMoment(() => lookUp(this.db, query));
  }

  /** The places with an id in another scheme, such as `wikidata`. */
  placesWithExternalId(scheme: string, value: string): PlaceSummary[] {
    const ids = this.db.sql<number>('SELECT place_id FROM external_ids WHERE value = ? AND scheme = ?').pluck();
    const places = ids.all(value, scheme).flatMap((id) => this.summaryOf(id) ?? []);
    return [...new Map(places.map((place) => [place.id, place])).values()];
  }

  /** As `summaryOf`, for an id that a user gave. */
  byId(placeId: number): PlaceSummary {
    const place = this.summaryOf(placeId);
    if (place === null) throw noSuchPlace(placeId);
    return place;
  }

  /**
   * The one place that a user means by an id, a division code, a name or a chain such as 长春市朝阳区. Of namesakes,
   * a division is meant if it is larger than all the others.
   */
  identify(text: string): PlaceSummary {
    if (/^(#|id:)?\d+$/.test(text)) return this.identifyNumber(text);
    const [first, second] = this.lookup({ name: text, limit: 2 }).matches;
    if (first === undefined) {
      throw new ToposcoutError('not-found', `No place is called "${text}". Find it with: toposcout lookup`);
    }
    const isLarger = first.level !== null && first.level !== second?.level;
    if (second === undefined || isLarger || first.matchedAs !== second.matchedAs) return first;
    const examples = [first, second].map(({ id, parents, name }) => `${parents.join('')}${name} (${id})`).join(' or ');
    throw new ToposcoutError('conflict', `"${text}" names several places. Give its id or its parents: ${examples}.`);
  }

  private identifyNumber(text: string): PlaceSummary {
    const code = /^(\d{6}|\d{12})$/.test(text) ? text.padEnd(12, '0') : null;
    const codedId = this.db.sql<number>('SELECT id FROM places WHERE code = ? AND level IS NOT NULL').pluck().get(code);
    const coded = codedId === undefined ? null : this.summaryOf(codedId);
    if (coded === null) return this.byId(Number(text.replace(/\D/g, '')));
    const numbered = this.summaryOf(Number(text));
    if (numbered === null || numbered.id === coded.id) return coded;
    const meanings = `the code of ${coded.name} and the id of ${numbered.name}`;
    throw new ToposcoutError('conflict', `${text} is ${meanings}. Give ${code} for the one, id:${text} for the other.`);
  }

  /**
   * An unfinished statement holds one read transaction open, so that many small reads agree and take the file's locks
   * only once. BEGIN would do the same, but is refused while the caller iterates.
   */
  private atOneMoment<Result>(read: () => Result): Result {
    const held = this.db.sql('SELECT id FROM batches LIMIT 1').iterate();
    try {
      held.next();
      return read();
    } finally {
      held.return?.();
    }
  }

  private cached<Key, Value>(cache: Map<Key, Value>, key: Key, read: () => Value): Value {
    if (this.freshness.hasLapsed()) {
      for (const each of [this.matches, this.summaries, this.ancestors, this.subdivisions]) {
        if (each.size > 0) each.clear();
      }
    }
    let value = cache.get(key);
    if (value === undefined) {
      value = read();
      if (cache.size >= MAX_CACHE_ENTRIES) cache.clear();
      cache.set(key, value);
    }
    return value;
  }
}
