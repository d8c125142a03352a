import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import { ToposcoutError } from '../../../domain/errors.js';
import { MEGABYTE, type TextFile, unreadable } from '../../tables/input-file.js';
import type { Source, SourceRow } from '../source.js';
import { featureRow, isObject } from './features.js';
import { isLinkedPlace, linkedPlaceRow } from './linked-places.js';

/** A larger file is streamed, which is several times slower. */
const MAX_WHOLE_BYTES = 32 * MEGABYTE;

/** A feature collection, a lone feature, an array of features or one feature a line; GeoJSON or Linked Places. */
export function geoJsonSource(path: string, file: TextFile): Source {
  const hasLines =
    /^[\s\p{Cc}]*\{.*\}[ \t\r]*\n[\s\p{Cc}]*\{/u.test(file.head) || /\.(jsonl|ndjson|geojson[ls])$/i.test(path);
  let share: number | null = null;

  async function* whole(): AsyncGenerator<unknown> {
    const json: unknown = JSON.parse(await text(file.stream()));
    const features = !isObject(json) ? json : json.type === 'Feature' ? [json] : json.features;
    if (!Array.isArray(features)) {
      throw new ToposcoutError('invalid', `${basename(path)} is JSON, but has no GeoJSON features.`);
    }
    for (const [index, feature] of features.entries()) {
      share = index / features.length;
      yield feature;
    }
  }

  async function* streamed(): AsyncGenerator<unknown> {
    const { pick } = await import('stream-json/filters/pick.js');
    const { streamArray } = await import('stream-json/streamers/stream-array.js');
    const features = pick.withParserAsStream({ filter: 'features', streamValues: false });
    for await (const { value } of pipeline(file.stream(), features, streamArray.asStream(), () => {})) yield value;
  }

  async function* lines(): AsyncGenerator<unknown> {
    for await (const line of createInterface({ input: file.stream(), crlfDelay: Number.POSITIVE_INFINITY })) {
      const json = line.replace('\u001e', '').trim();
      try {
        yield json === '' ? undefined : JSON.parse(json);
      } catch {
        yield null;
      }
    }
  }

  async function* rows(): AsyncGenerator<SourceRow> {
    let number = 0;
    try {
      for await (const feature of hasLines ? lines() : statSync(path).size > MAX_WHOLE_BYTES ? streamed() : whole()) {
        number++;
        if (feature !== undefined)
          yield isLinkedPlace(feature) ? linkedPlaceRow(number, feature) : featureRow(number, feature);
      }
    } catch (error) {
      throw unreadable(path, 'JSON', error);
    }
  }

  const shareRead = (): number => share ?? file.shareRead();
  return { unit: hasLines ? 'line' : 'feature', rows: rows(), shareRead, statesDatum: true };
}
