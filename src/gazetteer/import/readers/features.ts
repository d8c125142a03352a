import type { SourceRow } from '../source.js';

export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A row from named values. Lists of texts are joined by `|`; other structures stay as JSON. */
export function rowOf(number: number, values: Json, geometry: unknown): SourceRow {
  const textOf = (value: unknown): string => {
    if (typeof value !== 'object' || value === null) return String(value ?? '').trim();
    const isTexts = Array.isArray(value) && value.every((item) => typeof item === 'string');
    return isTexts ? joinNames(value) : JSON.stringify(value);
  };
  return { number, headers: Object.keys(values), cells: Object.values(values).map(textOf), geometry: geometry ?? null };
}

/** A lone name that holds a comma or a slash is closed with `|`, so that it is not split when read. */
export function joinNames(names: readonly string[]): string {
  return names.length === 1 && /[、,，;；/]/.test(names[0]) ? `${names[0]}|` : names.join('|');
}

export function featureRow(number: number, feature: unknown): SourceRow {
  if (!isObject(feature) || !(feature.type === 'Feature' || isObject(feature.properties))) {
    return { number, headers: [], cells: [], fault: 'it is not a GeoJSON feature' };
  }
  const properties = isObject(feature.properties) ? feature.properties : {};
  const hasOwnId = feature.id == null || 'ts_id' in properties || 'id' in properties;
  return rowOf(number, hasOwnId ? properties : { id: feature.id, ...properties }, feature.geometry);
}
