import { ToposcoutError } from '../../domain/errors.js';

export interface Table {
  name: string;
  /** The tables that its rows' parents are in. */
  parents: Set<Table>;
  /** By the key that rows use, the column's name. */
  columns: Map<string, string>;
  rows: TableRow[];
}

interface TableRow {
  /** Unique among all the tables, so that a parent id alone finds its row. */
  id: number;
  parentId: number | null;
  values: ReadonlyMap<string, string | null>;
}

export interface RowHandle {
  table: Table;
  id: number;
}

/** SQLite's own limit is 2,000 columns. */
const MAX_COLUMNS = 1_990;
const MAX_TABLES = 2_000;

/** Relational tables that grow row by row. Names that SQLite would take for the same are told apart by a number. */
export class TableSet {
  private readonly byKey = new Map<string, Table>();
  private lastId = 0;

  get tables(): Table[] {
    return [...this.byKey.values()];
  }

  add(tableKey: string, parent: RowHandle | null, values: ReadonlyMap<string, string | null>): RowHandle {
    const table = this.byKey.get(tableKey) ?? this.create(tableKey);
    for (const key of values.keys()) {
      if (table.columns.has(key)) continue;
      if (table.columns.size === MAX_COLUMNS) throw tooMany(`${MAX_COLUMNS} columns in the table ${table.name}`);
      table.columns.set(key, freeName(key, ['id', 'parent_id', ...table.columns.values()]));
    }
    if (parent !== null) table.parents.add(parent.table);
    table.rows.push({ id: ++this.lastId, parentId: parent?.id ?? null, values });
    return { table, id: this.lastId };
  }

  private create(key: string): Table {
    if (this.byKey.size === MAX_TABLES) throw tooMany(`${MAX_TABLES} tables`);
    const taken = this.tables.map(({ name }) => name);
    const name = freeName(key.replace(/^sqlite_/i, '_$&'), taken);
    const table: Table = { name, parents: new Set(), columns: new Map(), rows: [] };
    this.byKey.set(key, table);
    return table;
  }
}

function freeName(key: string, taken: readonly string[]): string {
  const wanted = key.replace(/\p{Cc}/gu, '_');
  const lowered = new Set(taken.map((name) => name.toLowerCase()));
  let name = wanted;
  for (let number = 2; lowered.has(name.toLowerCase()); number++) name = `${wanted}_${number}`;
  return name;
}

function tooMany(what: string): Error {
  return new ToposcoutError('limit', `The input would need over ${what}. Teach a rule for the fields that you need.`);
}
