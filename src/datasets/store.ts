import { siteOf } from '../archive/store.js';
import type { Database } from '../db/database.js';
import type { Wgs84Box } from '../domain/location.js';
import type { Timestamp } from '../domain/place.js';
import { foldText } from '../text/fold.js';
import { type DatasetProfile, FACETS, type Facet } from './profile.js';

export function searchKey(text: string): string {
  return foldText(text).toLowerCase();
}

/** One box, or two for one that crosses the 180th meridian. */
export function plainBoxes([west, south, east, north]: Wgs84Box): Wgs84Box[] {
  if (west <= east) return [[west, south, east, north]];
  return [
    [west, south, 180, north],
    [-180, south, east, north],
  ];
}

/** A data set of a county is also found under its province. */
function facetsOf(profile: DatasetProfile): Record<Facet, (string | null | undefined)[]> {
  return {
    place: profile.places.flatMap(({ name, parents }) => [name, ...parents]),
    keyword: profile.keywords,
    publisher: [profile.publisher],
    licence: [profile.licence],
    format: profile.downloads.map(({ format }) => format),
    year: [profile.publishedAt?.slice(0, 4)],
    site: [siteOf(profile.url)],
  };
}

/** Stores a profile in place of any from the same address, whose id it keeps. Returns the id. */
export function saveDataset(db: Database, profile: DatasetProfile, contentId: number, seenAt: Timestamp): number {
  const { url, title, summary, publisher, places, bbox } = profile;
  const facets = facetsOf(profile);
  const searchText = searchKey([title, summary, publisher, ...facets.keyword, ...facets.place].join('\n'));
  return db.write(() => {
    const id = db
      .sql<number>(
        `INSERT INTO datasets (url, content_id, seen_at, title_key, search_text, profile) VALUES (?, ?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET content_id = excluded.content_id, seen_at = excluded.seen_at,
           title_key = excluded.title_key, search_text = excluded.search_text, profile = excluded.profile
         RETURNING id`,
      )
      .pluck()
      .get(url, contentId, seenAt, searchKey(title), searchText, JSON.stringify(profile)) as number;
    db.sql('DELETE FROM dataset_facets WHERE dataset_id = ?').run(id);
    db.sql('DELETE FROM dataset_boxes WHERE dataset_id = ?').run(id);
    for (const facet of FACETS) {
      for (const value of facets[facet]) {
        if (value) db.sql('INSERT OR IGNORE INTO dataset_facets VALUES (?, ?, ?)').run(facet, value, id);
      }
    }
    const points = places.flatMap(({ point }): Wgs84Box[] =>
      point ? [[point.lon, point.lat, point.lon, point.lat]] : [],
    );
    for (const box of [...(bbox ? plainBoxes(bbox) : []), ...points]) {
      db.sql('INSERT INTO dataset_boxes VALUES (?, ?, ?, ?, ?)').run(id, ...box);
    }
    return id;
  });
}

/** For a page that is gone, or is no longer a data set's. */
export function forgetDataset(db: Database, url: string): void {
  db.sql('DELETE FROM datasets WHERE url = ?').run(url);
}
