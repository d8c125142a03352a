import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { gpx, kml } from '@tmcw/togeojson';
import { DOMParser } from '@xmldom/xmldom';
import type { Feature, Geometry } from 'geojson';
import { ToposcoutError } from '../../../domain/errors.js';
import { checkSize, type TextFile, unreadable } from '../../tables/input-file.js';
import type { Source, SourceRow } from '../source.js';
import { isObject, rowOf } from './features.js';

/** The document is read whole, and takes some twenty times its size. */
const MAX_XML_MEGABYTES = 100;
/** How a feature is drawn, and a track's readings point by point. */
const NOT_ATTRIBUTES = /^(stroke|fill|icon|label)(-|$)|^(styleUrl|styleHash|visibility|coordinateProperties|_gpxType)$/;

export async function kmlOrGpxSource(path: string, file: TextFile, format: 'kml' | 'gpx'): Promise<Source> {
  checkSize(basename(path), statSync(path).size, MAX_XML_MEGABYTES);
  const xml = (await text(file.stream())).trimStart();
  let features: Feature<Geometry | null>[];
  try {
    const onError = (level: string, message: string): void => {
      if (level === 'fatalError') throw new Error(message);
    };
    const document = new DOMParser({ onError }).parseFromString(xml, 'text/xml');
    features = (format === 'kml' ? kml(document) : gpx(document)).features;
  } catch (error) {
    throw unreadable(path, format.toUpperCase(), error);
  }
  if (features.length > 0 && features.every(({ properties }) => properties?.['@geometry-type'] === 'networklink')) {
    throw new ToposcoutError('invalid', `${basename(path)} only links to other files. Download and import those.`);
  }
  let read = 0;
  function* rows(): Generator<SourceRow | null> {
    for (const { properties, geometry } of features) {
      read++;
      const attributes = Object.entries(properties ?? {})
        .filter(([key]) => !NOT_ATTRIBUTES.test(key))
        .map(([key, value]) => [key, isObject(value) && value['@type'] === 'html' ? value.value : value]);
      // Ground overlays and network links.
      yield properties?.['@geometry-type'] ? null : rowOf(read, Object.fromEntries(attributes), geometry);
    }
  }
  return {
    unit: 'feature',
    rows: rows(),
    shareRead: () => read / features.length,
    statesDatum: true,
  };
}
