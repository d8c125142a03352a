import type { Database } from '../../db/database.js';
import type { Datum } from '../../domain/location.js';
import { layoutOf, OWN_HEADERS, OWN_PREFIX, parseDatum, type Role, type SavedColumn } from '../import/columns.js';

export interface ColumnChoice {
  datum: Datum;
  /** Roles that the format holds in another way, or cannot hold. */
  without: readonly Role[];
  /** Whether the user's header can stand in for ours. */
  allowsHeader: (header: string) => boolean;
}

/** The user's own columns in the order of their files, then ours for all that those do not say. */
export function exportColumns(db: Database, placeIds: readonly number[], choice: ColumnChoice): SavedColumn[] {
  const columns: SavedColumn[] = [];
  for (const { header, role } of importedColumns(db, placeIds)) {
    const isTaken = columns.some((other) => other.header === header || (role !== null && other.role === role));
    // 高德经度 cannot hold a WGS-84 longitude.
    const namesOtherDatum = (parseDatum(header) ?? choice.datum) !== choice.datum;
    const isUnfit = role !== null && (namesOtherDatum || choice.without.includes(role) || !choice.allowsHeader(header));
    if (!isTaken && !isUnfit) columns.push({ header, role });
  }
  const headers = columns.map(({ header }) => header);
  const { at } = layoutOf([...headers, OWN_HEADERS.placeId], {});
  for (const [role, header] of Object.entries(OWN_HEADERS) as [Role, string][]) {
    if (choice.without.includes(role) || columns[at[role] ?? -1]?.role === role) continue;
    const collides = headers.some((other) => other.toLowerCase() === header);
    columns.push({ header: collides ? OWN_PREFIX + header : header, role });
  }
  return columns;
}

function importedColumns(db: Database, placeIds: readonly number[]): SavedColumn[] {
  const ids = JSON.stringify(placeIds);
  const layouts = db.sql<string>(
    `SELECT layout FROM batches WHERE layout IS NOT NULL AND undone_by IS NULL
       AND id IN (SELECT batch_id FROM json_each(?) CROSS JOIN changes ON place_id = value) ORDER BY id`,
  );
  // Those that an edit or a merge brought in.
  const others = db.sql<string>(
    `SELECT DISTINCT own.key FROM json_each(?) chosen
     CROSS JOIN places ON places.id = chosen.value CROSS JOIN json_each(places.columns) own`,
  );
  return [
    ...layouts
      .pluck()
      .all(ids)
      .flatMap((layout): SavedColumn[] => JSON.parse(layout)),
    ...others
      .pluck()
      .all(ids)
      .map((header) => ({ header, role: null })),
  ];
}
