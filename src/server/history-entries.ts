import type { Location } from '../domain/location.js';
import type { Change } from '../gazetteer/history/read-history.js';
import { type PlaceLists, readRecord } from '../gazetteer/records.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { lengthText } from '../spatial/locate/steps.js';
import type { HistoryEntry } from './schemas/history.js';

/** Sources are shown as the evidence, and the others repeat what another change of the batch says. */
const UNSHOWN_FIELDS = new Set(['sources', 'trust', 'formerParents']);

/** The changes of one batch to one place, with values as texts that suit any language. */
export function historyEntryOf({ db, gazetteer }: Workspace, changes: readonly Change[]): HistoryEntry {
  const [{ batch, placeId }] = changes;
  const nameOf = (id: unknown): string => readRecord(db, id as number)?.name ?? `#${id}`;
  const isMainName = ({ field, before, after }: Change): boolean =>
    field === 'names' && ((after ?? before) as PlaceLists['names']).kind === 'main';
  const isRenaming = changes.some(({ field }) => field === 'name');
  const shown = changes.filter((change) => !UNSHOWN_FIELDS.has(change.field) && !(isRenaming && isMainName(change)));
  const evidence = changes.flatMap((change) =>
    change.field === 'sources' && change.after ? [change.after as PlaceLists['sources']] : change.evidence,
  );
  return {
    batch,
    placeId,
    name: nameOf(placeId),
    parents: gazetteer
      .ancestorsOf(placeId)
      .map(({ name }) => name)
      .reverse(),
    location: gazetteer.summaryOf(placeId)?.location ?? null,
    changes: shown.map(({ field, before, after, description }) => {
      const [was, is] = [before, after].map((value) => (value === null ? null : textOf(field, value, nameOf)));
      return { field, before: was, after: is, description };
    }),
    evidence: [...new Map(evidence.map((source) => [`${source.source} ${source.sentence}`, source])).values()],
  };
}

function textOf(field: string, value: unknown, nameOf: (id: unknown) => string): string {
  switch (field) {
    case 'parentId':
    case 'mergedInto':
      return nameOf(value);
    case 'names':
      return (value as PlaceLists['names']).name;
    case 'externalIds':
      return Object.values(value as PlaceLists['externalIds']).join(' ');
    case 'relations': {
      const { reference, term, metres } = value as PlaceLists['relations'];
      return `${reference} ${term}${metres === null ? '' : ` ${lengthText(metres)}`}`;
    }
    case 'location': {
      const { lon, lat, radiusMetres } = value as Location;
      return `${lon.toFixed(5)}, ${lat.toFixed(5)} ±${lengthText(radiusMetres)}`;
    }
    case 'columns':
      return Object.entries(value as object)
        .map((column) => column.join(': '))
        .join('; ');
    default:
      return String(value);
  }
}
