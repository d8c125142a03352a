import type { Location } from '../domain/location.js';
import { PLACE_TYPE_LABELS, type Place, type PlaceName } from '../domain/place.js';
import type { LookupMatch } from '../gazetteer/lookup.js';
import { printLine, printTable } from './output.js';

export function printPlaces(matches: readonly LookupMatch[]): void {
  const hasDistance = matches[0].distanceMetres !== null;
  const rows = matches.map(({ id, name, validTo, level, type, parents, location, distanceMetres }) => [
    id,
    validTo === null ? name : `${name} (until ${validTo})`,
    level ?? type,
    parents.join(' '),
    location && positionText(location),
    ...(distanceMetres === null ? [] : [distanceText(distanceMetres)]),
  ]);
  printTable(['Id', 'Name', 'Type', 'In', 'Position (WGS-84)', ...(hasDistance ? ['Distance'] : [])], rows);
}

export function printPlace(place: Place): void {
  const { location, type } = place;
  const field = (label: string, ...texts: (string | null | false | undefined)[]): void => {
    for (const [index, text] of texts.filter(Boolean).entries())
      printLine(`  ${(index === 0 ? label : '').padEnd(10)} ${text}`);
  };
  const joined = (...texts: (string | null | false | undefined)[]): string => texts.filter(Boolean).join(', ');
  printLine(
    `${place.name} (${joined(`id ${place.id}`, place.names[0].standard && 'standard name', place.internal && 'internal')})`,
  );
  field('In', place.parents.join(' '));
  field('Type', joined(type && `${type} (${PLACE_TYPE_LABELS[type]})`, place.level));
  field('Code', place.code);
  field('Existed', periodText(place));
  field('Position', location && joined(`${positionText(location)} (WGS-84)`, location.method, location.geometry?.type));
  field('Names', ...place.names.slice(1).map((name) => `${name.name} (${joined(name.kind, periodText(name))})`));
  field(
    'Relations',
    ...place.relations.map(({ reference, term, metres }) =>
      `${reference} ${term} ${metres === null ? '' : distanceText(metres)}`.trim(),
    ),
  );
  field('Ids', ...Object.entries(place.externalIds).map(([scheme, id]) => `${scheme}: ${id}`));
  field('Columns', ...Object.entries(place.columns).map(([header, text]) => `${header}: ${text}`));
  field(
    'Sources',
    ...place.sources.map(
      ({ source, licence, sentence }) =>
        `${source}${licence ? ` (${licence})` : ''}${sentence ? ` “${sentence}”` : ''}`,
    ),
  );
}

function periodText({ validFrom, validTo }: Pick<PlaceName, 'validFrom' | 'validTo'>): string {
  return `${validFrom === null ? '' : `from ${validFrom}`} ${validTo === null ? '' : `until ${validTo}`}`.trim();
}

function positionText({ lon, lat, radiusMetres }: Location): string {
  return `${lon.toFixed(5)}, ${lat.toFixed(5)} ±${distanceText(radiusMetres)}`;
}

function distanceText(metres: number): string {
  return metres < 1_000 ? `${Math.round(metres)} m` : `${Number((metres / 1_000).toFixed(1))} km`;
}
