/** `anyDatum` is false where the format's specification allows only WGS-84. */
export const EXPORT_FORMATS = {
  geojson: { extension: 'geojson', isText: true, anyDatum: true },
  csv: { extension: 'csv', isText: true, anyDatum: true },
  xlsx: { extension: 'xlsx', isText: false, anyDatum: true },
  shapefile: { extension: 'zip', isText: false, anyDatum: true },
  geopackage: { extension: 'gpkg', isText: false, anyDatum: true },
  kml: { extension: 'kml', isText: true, anyDatum: false },
  geonames: { extension: 'txt', isText: true, anyDatum: false },
  'linked-places': { extension: 'jsonld', isText: true, anyDatum: false },
} as const;
export type ExportFormat = keyof typeof EXPORT_FORMATS;

/** The format that a name or a file extension stands for. */
export function parseExportFormat(word: string): ExportFormat | null {
  const key = word.toLowerCase();
  const others: Record<string, ExportFormat> = { json: 'geojson', shp: 'shapefile', lpf: 'linked-places' };
  const formats = Object.keys(EXPORT_FORMATS) as ExportFormat[];
  const named = formats.find((format) => format === key || EXPORT_FORMATS[format].extension === key);
  return named ?? (Object.hasOwn(others, key) ? others[key] : null);
}
