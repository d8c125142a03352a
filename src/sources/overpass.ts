import { z } from 'zod';
import type { UncertainPoint } from '../domain/location.js';
import type { HttpClient } from '../net/http-client.js';
import type { Settings } from '../settings/settings.js';
import { offsetPoint } from '../spatial/geometry.js';
import { type MapFeature, type MapSource, PacedService } from './map-source.js';

const INTERVAL_MILLIS = 1_000;
const MAX_ELEMENTS = 2_000;
const RADIUS_METRES = { node: 100, way: 300, relation: 1_000 };

/** The kinds of small place that gazetteers lack. */
const SMALL_PLACES = [
  '["place"~"^(village|hamlet|neighbourhood)$"]',
  '["tourism"~"^(hotel|museum|attraction)$"]',
  '["amenity"~"^(school|college|university|hospital|place_of_worship)$"]',
  '["natural"~"^(peak|spring)$"]',
];

const POINT = { lat: z.number(), lon: z.number() };
const REPLY = z.object({
  remark: z.string().optional(),
  elements: z.array(
    z.object({
      type: z.enum(['node', 'way', 'relation']),
      id: z.number(),
      lat: POINT.lat.optional(),
      lon: POINT.lon.optional(),
      center: z.object(POINT).optional(),
      tags: z.record(z.string(), z.string()).optional(),
    }),
  ),
});

export function overpass(client: HttpClient, settings: Settings, signal?: AbortSignal): MapSource {
  const service = new PacedService(client, REPLY, {
    title: 'Overpass',
    intervalMillis: INTERVAL_MILLIS,
    maxWaitMillis: settings.maxWait * 1000,
    faultOf: ({ remark }) =>
      remark?.includes('error') ? { cause: `gave up part-way (${remark.slice(0, 200)})`, isPassing: false } : null,
  });

  async function select(filters: readonly string[], area: UncertainPoint): Promise<MapFeature[]> {
    const [north, east, south, west] = [0, 90, 180, 270].map((bearing) =>
      offsetPoint(area, bearing, area.radiusMetres),
    );
    const box = [south.lat, west.lon, north.lat, east.lon].map((degrees) => degrees.toFixed(5)).join();
    const data = `[out:json][timeout:25];(${filters.map((filter) => `nwr${filter}(${box});`).join('')});out center ${MAX_ELEMENTS};`;
    const { elements } = await service.call(settings.overpassUrl, {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: new URLSearchParams({ data }).toString(),
      signal,
    });
    return elements.flatMap(({ type, id, lat, lon, center, tags = {} }): MapFeature[] => {
      const point = center ?? (lat === undefined || lon === undefined ? null : { lon, lat });
      const name = tags['name:zh'] ?? tags.name;
      if (point === null || name === undefined) return [];
      const otherNames = [tags.alt_name, tags.short_name]
        .flatMap((names) => names?.split(';') ?? [])
        .map((other) => other.trim())
        .filter((other) => other !== '' && other !== name);
      const description = ['place', 'tourism', 'amenity', 'natural']
        .flatMap((key) => (tags[key] ? `${key}=${tags[key]}` : []))
        .join(' ');
      return [
        {
          url: `https://www.openstreetmap.org/${type}/${id}`,
          name,
          otherNames,
          description,
          point,
          radiusMetres: RADIUS_METRES[type],
        },
      ];
    });
  }

  return {
    name: 'overpass',
    licence: 'ODbL (© OpenStreetMap contributors)',
    // Overpass strings have JSON's escapes, so a name from the web stays a name.
    named: (name, area) =>
      select(
        ['name', 'name:zh'].map((key) => `["${key}"=${JSON.stringify(name)}]`),
        area,
      ),
    around: (area) =>
      select(
        SMALL_PLACES.map((filter) => `${filter}["name"]`),
        area,
      ),
  };
}
