import { archivePage, packPage } from '../archive/store.js';
import { ToposcoutError } from '../domain/errors.js';
import type { UncertainPoint } from '../domain/location.js';
import type { Referent } from '../domain/mention.js';
import { noSuchPlace } from '../gazetteer/records.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { isPlausibleName } from '../ner/validity.js';
import { createServiceClient } from '../net/http-client.js';
import { candidateDetail } from '../review/detail.js';
import { replaceClaims } from '../review/replace-claims.js';
import { settleUnderSameTerritory } from '../review/settle.js';
import { featureClaims, featureText } from '../sources/feature-claims.js';
import type { MapFeature, MapSource } from '../sources/map-source.js';
import { overpass } from '../sources/overpass.js';
import { wikidata } from '../sources/wikidata.js';
import { isWithin } from '../spatial/containment.js';
import { distanceMetres } from '../spatial/geometry.js';
import { extentOf } from '../spatial/locate/extent.js';
import { nameKey } from '../text/fold.js';

/** `contents.read_with` of a map feature's line: no reader of pages made its claims, and none may replace them. */
export const READ_FROM_MAP = 'map-source';

/** A wider circle would match namesakes, and burden a public server. */
const MAX_SEARCH_RADIUS_METRES = 150_000;
const MAX_SURVEY_RADIUS_METRES = 60_000;
/** Features of one name this close together are one place, such as a building and its entrance. */
const SAME_PLACE_METRES = 1_000;

interface MapLookup {
  /** Candidates to confirm or locate; each source is asked about the first `maxLookups` that it has not seen. */
  candidateIds?: readonly number[];
  /** A known place, such as a township, whose small places are to be proposed. */
  aroundId?: number;
  runId?: number;
  signal?: AbortSignal;
}

interface MapLookupCounts {
  asked: number;
  /** Features that became claims. */
  found: number;
}

type Find = [feature: MapFeature, about: Referent];

/** Asks the map sources in the settings; what they say becomes claims like any page's. Finds are kept if one fails. */
export async function lookUpOnMaps(
  workspace: Workspace,
  { candidateIds = [], aroundId, runId, signal }: MapLookup,
): Promise<MapLookupCounts> {
  const { db, settings } = workspace;
  if (settings.mapSources.length === 0)
    throw new ToposcoutError('invalid', 'Choose where to look with --map-sources wikidata,overpass.');
  if (aroundId !== undefined && !settings.mapSources.includes('overpass')) {
    throw new ToposcoutError('invalid', 'Only Overpass can list the places in an area. Give --map-sources overpass.');
  }
  // Overpass may work on a query for 25 s.
  const client = createServiceClient({ ...settings, timeout: Math.max(settings.timeout, 30) });
  const counts = { asked: 0, found: 0 };
  const staleAt = new Date(Date.now() - settings.staleDays * 86_400_000).toISOString();

  async function ask(source: MapSource, question: string, find: () => Promise<Find[]>): Promise<void> {
    const recent = db.sql('SELECT 1 FROM map_lookups WHERE source = ? AND question = ? AND asked_at > ?');
    if (recent.get(source.name, question, staleAt) !== undefined) return;
    const found = await find();
    db.write(() => {
      for (const [feature, about] of found) recordFeature(workspace, runId ?? null, source, feature, about);
      db.sql('INSERT OR REPLACE INTO map_lookups VALUES (?, ?, ?)').run(
        source.name,
        question,
        new Date().toISOString(),
      );
    });
    counts.asked++;
    counts.found += found.length;
  }

  try {
    const sources = [...new Set(settings.mapSources)].map((name) =>
      ({ wikidata, overpass })[name](client, settings, signal),
    );
    for (const source of sources) {
      const mostAsked = counts.asked + settings.maxLookups;
      for (const id of candidateIds) {
        if (counts.asked === mostAsked) break;
        const { name, place, placeId, parentId, estimate, kind } = candidateDetail(workspace, id);
        const centre = estimate ?? place?.location;
        if ((kind !== 'new' && kind !== 'location') || place?.internal) continue;
        if (!centre || centre.radiusMetres > MAX_SEARCH_RADIUS_METRES) continue;
        const about = { placeId, parentId, ambiguousIds: [] };
        await ask(source, `${nameKey(name)} in ${parentId}`, () => findNamed(source, name, centre, about));
      }
      if (aroundId !== undefined && source.around)
        await ask(source, `around ${aroundId}`, () => survey(workspace, source, aroundId));
    }
    return counts;
  } finally {
    await client.close();
    settleUnderSameTerritory(workspace);
  }
}

/** Nothing where the source has namesakes apart from each other. */
async function findNamed(source: MapSource, name: string, centre: UncertainPoint, about: Referent): Promise<Find[]> {
  const radiusMetres = Math.min(MAX_SEARCH_RADIUS_METRES, 2 * centre.radiusMetres + 2_000);
  const [first, ...others] = await source.named(name, { ...centre, radiusMetres });
  const isUnique =
    first !== undefined && others.every(({ point }) => distanceMetres(point, first.point) <= SAME_PLACE_METRES);
  return isUnique ? [[{ ...first, name }, about]] : [];
}

async function survey({ gazetteer }: Workspace, source: MapSource, regionId: number): Promise<Find[]> {
  const region = gazetteer.get(regionId);
  if (region === null) throw noSuchPlace(regionId);
  if (region.internal)
    throw new ToposcoutError('conflict', `${region.name} is marked internal, so it is never asked about.`);
  const extent = extentOf(region, gazetteer);
  if (!extent || extent.radiusMetres > MAX_SURVEY_RADIUS_METRES) {
    throw new ToposcoutError(
      'limit',
      `Give a located place no wider than ${MAX_SURVEY_RADIUS_METRES / 1000} km in radius, such as a township.`,
    );
  }
  const area: UncertainPoint = {
    lon: extent.centre.lon,
    lat: extent.centre.lat,
    radiusMetres: Math.max(2_000, 1.5 * extent.radiusMetres),
  };
  const features = (await source.around?.(area)) ?? [];
  return features.flatMap((feature): Find[] => {
    if (!isPlausibleName(feature.name)) return [];
    const nearest = gazetteer.placesNear(feature.point, 2 * area.radiusMetres, 20).find(({ level }) => level !== null);
    if (
      region.level !== null &&
      nearest !== undefined &&
      !isWithin(nearest.id, region.id, gazetteer) &&
      !isWithin(region.id, nearest.id, gazetteer)
    )
      return [];
    // The nearest seat tells the county well enough, but not the township.
    const county =
      nearest &&
      [nearest, ...gazetteer.ancestorsOf(nearest.id)].find(({ level }) => level !== 'township' && level !== 'village');
    return [[feature, { placeId: null, parentId: county?.id ?? region.parentId, ambiguousIds: [] }]];
  });
}

function recordFeature(
  { db, gazetteer }: Workspace,
  runId: number | null,
  source: MapSource,
  feature: MapFeature,
  about: Referent,
): void {
  const body = Buffer.from(`${featureText(feature)}\n${source.licence}\n`);
  const page = {
    url: feature.url,
    body,
    contentType: 'text/plain; charset=utf-8',
    fetchedAt: new Date().toISOString(),
  };
  const contentId = archivePage(db, packPage(page, feature.name, null));
  db.sql('UPDATE contents SET read_with = ? WHERE id = ?').run(READ_FROM_MAP, contentId);
  replaceClaims(db, gazetteer, contentId, runId, featureClaims(source, feature, about));
}
