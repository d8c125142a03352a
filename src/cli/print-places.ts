import { PLACE_TYPE_LABELS, type Place, type PlaceName } from '../domain/place.js';
import type { LookupMatch } from '../gazetteer/lookup.js';
import { lengthText } from '../spatial/locate/steps.js';
import { describePoint, describeRelation } from './describe.js';
import { printLine, printTable } from './output.js';

export function printPlaces(matches: readonly LookupMatch[]): void {
  const hasDistance = matches[0].distanceMetres !== null;
  const rows = matches.map(({ id, name, validTo, level, type, parents, location, distanceMetres }) => [
    id,
    validTo === null ? name : `${name} (until ${validTo})`,
    level ?? type,
    parents.join(' '),
    describePoint(location),
    ...(distanceMetres === null ? [] : [lengthText(distanceMetres)]),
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
  field(
    'Position',
    location && joined(`${describePoint(location)} (WGS-84)`, location.method, location.geometry?.type),
  );
  field('Names', ...place.names.slice(1).map((name) => `${name.name} (${joined(name.kind, periodText(name))})`));
  field('Relations', ...place.relations.map((relation) => describeRelation(relation, relation.reference)));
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
