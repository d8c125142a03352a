import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { messageOf, ToposcoutError } from '../domain/errors.js';
import { MIGRATIONS } from './migrations.js';

/** "TOPO", in the file's header. */
const APPLICATION_ID = 0x544f504f;
const LOCK_WAIT_MILLIS = 5_000;

export type Statement<Row> = Sqlite.Statement<unknown[], Row>;

export class Database {
  private readonly statements = new Map<string, Statement<unknown>>();
  private readonly inserts = new Map<string, string>();
  private readonly inTransaction: Sqlite.Transaction<(work: () => unknown) => unknown>;

  constructor(readonly connection: Sqlite.Database) {
    this.inTransaction = connection.transaction((work) => work());
  }

  get path(): string {
    return this.connection.name;
  }

  /** The prepared statement for a text, made once. Modes such as `pluck` stick to it. */
  sql<Row = unknown>(text: string): Statement<Row> {
    let statement = this.statements.get(text);
    if (statement === undefined) {
      statement = this.connection.prepare<unknown[], unknown>(text);
      this.statements.set(text, statement);
    }
    return statement as Statement<Row>;
  }

  /** `into` is a table, with a list of its columns unless there is a cell for each. */
  insert(into: string, cells: unknown[]): void {
    if (!this.inserts.has(into)) this.inserts.set(into, insertSql(into, cells.length, 1));
    this.sql(this.inserts.get(into) as string).run(...cells);
  }

  /** All or nothing; nests. Takes the write lock first, as a read that turns into a write cannot wait for it. */
  write<Result>(work: () => Result): Result {
    return this.inTransaction.immediate(work) as Result;
  }

  close(): void {
    this.connection.close();
  }
}

/** OR FAIL spares SQLite a journal for each statement; the caller's transaction is what rolls back. */
export function insertSql(into: string, cellCount: number, rowCount: number): string {
  const row = `(${Array(cellCount).fill('?').join()})`;
  return `INSERT OR FAIL INTO ${into} VALUES ${Array(rowCount).fill(row).join()}`;
}

/** Opens a database, creating or migrating it as needed. */
export function openDatabase(path: string, { readOnly = false }: { readOnly?: boolean } = {}): Database {
  let connection: Sqlite.Database | undefined;
  try {
    if (!readOnly) mkdirSync(dirname(path), { recursive: true });
    connection = new Sqlite(path, { readonly: readOnly, timeout: LOCK_WAIT_MILLIS });
    const database = new Database(connection);
    const version = versionOf(connection);
    if (!readOnly) {
      connection.pragma('journal_mode = WAL');
      connection.pragma('synchronous = NORMAL');
      if (version < MIGRATIONS.length) database.write(() => migrate(database.connection));
    }
    return database;
  } catch (error) {
    connection?.close();
    if (error instanceof ToposcoutError) throw error;
    const unopened = `Cannot open the database ${path} (${messageOf(error)}). Check the path given with --db.`;
    throw explainDatabaseError(error) ?? new ToposcoutError('unavailable', unopened, { cause: error });
  }
}

function versionOf(connection: Sqlite.Database): number {
  // One statement, so that another process's first migration is seen whole or not at all.
  const { id, version, tables } = connection
    .prepare(
      `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    )
    .get() as { id: number; version: number; tables: number };
  if (id !== APPLICATION_ID && (id !== 0 || version !== 0 || tables > 0)) {
    throw new ToposcoutError(
      'invalid',
      `${connection.name} is another program's database. Give another path with --db.`,
    );
  }
  if (version > MIGRATIONS.length) {
    throw new ToposcoutError('invalid', `${connection.name} was written by a newer toposcout. Upgrade to open it.`);
  }
  return version;
}

function migrate(connection: Sqlite.Database): void {
  for (const migration of MIGRATIONS.slice(versionOf(connection))) connection.exec(migration);
  connection.pragma(`application_id = ${APPLICATION_ID}`);
  connection.pragma(`user_version = ${MIGRATIONS.length}`);
}

const ADVICE_BY_CODE: readonly [RegExp, string][] = [
  [/^SQLITE_(BUSY|LOCKED)/, 'The database is locked by another program. Close it or let it finish, then try again.'],
  [/^SQLITE_NOTADB/, 'The file given as the database is not one. Give another path with --db.'],
  [/^SQLITE_CORRUPT/, 'The database is damaged. Restore it from a backup.'],
  [/^SQLITE_(FULL|IOERR)/, 'The disk is full or failing. Free some space, then run the same command again.'],
  [/^SQLITE_READONLY/, 'The database cannot be written. Check the permissions of the file and its folder.'],
];

/** The user's side of an SQLite error, or null where it has none. */
export function explainDatabaseError(error: unknown): ToposcoutError | null {
  if (!(error instanceof Sqlite.SqliteError)) return null;
  const advice = ADVICE_BY_CODE.find(([pattern]) => pattern.test(error.code))?.[1];
  return advice === undefined ? null : new ToposcoutError('unavailable', advice, { cause: error });
}
