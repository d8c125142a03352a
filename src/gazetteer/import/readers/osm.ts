import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import type { Geometry, Position } from 'geojson';
import { Parser } from 'htmlparser2';
import { ToposcoutError } from '../../../domain/errors.js';
import type { PlaceType } from '../../../domain/place.js';
import { joinParts } from '../../shapes.js';
import { checkSize, type TextFile } from '../../tables/input-file.js';
import type { Source, SourceRow } from '../source.js';
import { rowOf } from './features.js';

/** Every node's position is held, for the ways that follow. */
const MAX_OSM_MEGABYTES = 300;
const TYPES_BY_TAG: readonly [RegExp, PlaceType][] = [
  [/^boundary=administrative$/, 'division'],
  [/^(place=(city|town|village|hamlet|neighbourhood)|landuse=residential)$/, 'settlement'],
  [/^(waterway=(river|stream|canal)|natural=(water|spring|wetland))$/, 'water'],
  [/^natural=/, 'landform'],
  [/^(highway|railway|aeroway|public_transport)=/, 'transport'],
  [/^(historic=|leisure=park$|tourism=(attraction|viewpoint)$)/, 'sight'],
  [/^(amenity|shop|office|tourism)=/, 'institution'],
  [/^building=/, 'building'],
];

interface Element {
  kind: string;
  attributes: Record<string, string>;
  tags: Map<string, string>;
  nodeIds: number[];
  members: Record<string, string>[];
}

/** Every named node, way, multipolygon and boundary is a place. Routes and other relations are not. */
export function osmSource(path: string, file: TextFile): Source {
  checkSize(basename(path), statSync(path).size, MAX_OSM_MEGABYTES);
  async function* rows(): AsyncGenerator<SourceRow | null> {
    const shapes = new Shapes();
    let number = 0;
    for await (const element of elementsOf(path, file)) {
      number++;
      shapes.remember(element);
      const { kind, attributes, tags } = element;
      const name = tags.get('name:zh-Hans') ?? tags.get('name:zh') ?? tags.get('name');
      const isPlace = kind !== 'relation' || /^(multipolygon|boundary)$/.test(tags.get('type') ?? '');
      if (name === undefined || !isPlace || attributes.action === 'delete' || attributes.visible === 'false') {
        yield null;
        continue;
      }
      const namesIn = (...keys: string[]): string[] => keys.flatMap((key) => tags.get(key)?.split(';') ?? []);
      const pairs = [...tags].map(([key, value]) => `${key}=${value}`);
      const values = {
        name,
        aliases: namesIn('name', 'alt_name', 'loc_name', 'official_name', 'name:en').filter((other) => other !== name),
        short_name: namesIn('short_name'),
        former: namesIn('old_name'),
        type: TYPES_BY_TAG.find(([pattern]) => pairs.some((pair) => pattern.test(pair)))?.[1],
        osm_tags: Object.fromEntries(tags),
      };
      yield {
        ...rowOf(number, values, shapes.geometryOf(element)),
        isMapped: true,
        externalIds: { osm: `${kind}/${attributes.id}` },
      };
    }
  }
  const licence = 'ODbL 1.0, © OpenStreetMap contributors';
  return { unit: 'feature', rows: rows(), shareRead: file.shareRead, statesDatum: true, licence };
}

async function* elementsOf(path: string, file: TextFile): AsyncGenerator<Element> {
  const finished: Element[] = [];
  let open: Element | null = null;
  let isWhole = false;
  const onopentag = (kind: string, attributes: Record<string, string>): void => {
    if (/^(node|way|relation)$/.test(kind)) open = { kind, attributes, tags: new Map(), nodeIds: [], members: [] };
    else if (kind === 'tag') open?.tags.set(attributes.k, attributes.v);
    else if (kind === 'nd') open?.nodeIds.push(Number(attributes.ref));
    else if (kind === 'member') open?.members.push(attributes);
  };
  const onclosetag = (kind: string): void => {
    if (kind === open?.kind) finished.push(open);
    isWhole ||= kind === 'osm';
  };
  const parser = new Parser({ onopentag, onclosetag }, { xmlMode: true });
  for await (const chunk of file.stream()) {
    parser.write(chunk);
    yield* finished.splice(0);
  }
  if (!isWhole) throw new ToposcoutError('invalid', `${basename(path)} breaks off before its end. Download it again.`);
}

class Shapes {
  private readonly nodes = new Map<number, Position>();
  private readonly ways = new Map<number, number[]>();

  remember({ kind, attributes: { id, lon, lat }, nodeIds }: Element): void {
    if (kind === 'node' && lon !== undefined) this.nodes.set(Number(id), [Number(lon), Number(lat)]);
    if (kind === 'way') this.ways.set(Number(id), nodeIds);
  }

  geometryOf({ kind, attributes, tags, nodeIds, members }: Element): Geometry | null {
    if (kind === 'node') return { type: 'Point', coordinates: this.nodes.get(Number(attributes.id)) ?? [] };
    if (kind === 'way') {
      const line = nodeIds.flatMap((id) => (this.nodes.has(id) ? [this.nodes.get(id) as Position] : []));
      const isArea = line.length > 3 && line[0] === line.at(-1) && (tags.get('area') === 'yes' || !tags.has('highway'));
      return isArea ? { type: 'Polygon', coordinates: [line] } : { type: 'LineString', coordinates: line };
    }
    const [outers, inners] = [false, true].map((isInner) =>
      this.ringsOf(members.filter(({ type, role }) => type === 'way' && (role === 'inner') === isInner)),
    );
    return joinParts(
      outers.map((outer) => {
        const holes = inners.filter(([corner]) =>
          booleanPointInPolygon(corner, { type: 'Polygon', coordinates: [outer] }),
        );
        return { type: 'Polygon', coordinates: [outer, ...holes] };
      }),
    );
  }

  /** Joins ways end to end. A ring that leaves the extract stays open, and is dropped. */
  private ringsOf(members: Record<string, string>[]): Position[][] {
    const unused = new Set(
      members.flatMap(({ ref }) =>
        this.ways.get(Number(ref))?.length ? [this.ways.get(Number(ref)) as number[]] : [],
      ),
    );
    const byEnd = new Map<number | undefined, number[][]>();
    for (const way of unused) for (const end of [way[0], way.at(-1)]) byEnd.set(end, [...(byEnd.get(end) ?? []), way]);
    const rings: Position[][] = [];
    for (const first of unused) {
      unused.delete(first);
      const ring = [...first];
      while (ring[0] !== ring.at(-1)) {
        const next = byEnd.get(ring.at(-1))?.find((way) => unused.has(way));
        if (next === undefined) break;
        unused.delete(next);
        for (const id of (next[0] === ring.at(-1) ? next : next.toReversed()).slice(1)) ring.push(id);
      }
      const isWhole = ring.length > 3 && ring[0] === ring.at(-1) && ring.every((id) => this.nodes.has(id));
      if (isWhole) rings.push(ring.map((id) => this.nodes.get(id) as Position));
    }
    return rings;
  }
}
