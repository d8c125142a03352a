import { accessSync, constants, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { BulkDatabase } from '../../db/bulk-database.js';
import { type Database, openDatabase } from '../../db/database.js';
import { heedAbort } from '../../domain/abort.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { Progress } from '../../domain/progress.js';
import { actorOf, startBatch } from '../history/batches.js';
import type { Workspace } from '../workspace.js';
import { checkMapping } from './columns.js';
import { draftAhead } from './draft-ahead.js';
import { draftFile, type Stretch } from './draft-file.js';
import { Importer } from './importer.js';
import { type ImportReport, Tally } from './report.js';
import type { ImportOptions } from './source.js';

/** Room for the indexes of a million places that are written at random. Sorting takes as much again. */
const CACHE_KILOBYTES = 48_000;
/** A smaller file is read in less time than a thread takes to start. */
const MIN_BYTES_FOR_THREAD = 1024 * 1024;
const ROWS_PER_TURN = 2_000;
const BAD_ROWS_IN_MESSAGE = 3;

/** Thrown when bad rows stop an import. */
class BadRowsError extends ToposcoutError {
  constructor(
    name: string,
    readonly report: ImportReport,
  ) {
    const { bad, badRows } = report;
    const examples = badRows.slice(0, BAD_ROWS_IN_MESSAGE).map(({ where, cause }) => `${where}: ${cause}`);
    const advice = `Mend ${bad === 1 ? 'it' : 'them'}, or import the rest with --skip-bad; --dry-run lists more.`;
    super(
      'invalid',
      `Nothing was imported: ${name} has ${bad} bad row${bad === 1 ? '' : 's'} (${examples.join('; ')}). ${advice}`,
    );
  }
}

/**
 * Imports a file as one batch, all or nothing. It writes through a connection of its own, so that the workspace
 * keeps reading the old places meanwhile.
 */
export async function importFile(
  workspace: Workspace,
  path: string,
  options: ImportOptions = {},
  progress?: Progress,
): Promise<ImportReport> {
  checkMapping(options.columns ?? {});
  const withinId = options.withinId === undefined ? null : workspace.gazetteer.byId(options.withinId).id;
  const name = options.source ?? basename(path);
  accessSync(path, constants.R_OK);
  const draft = statSync(path).size >= MIN_BYTES_FOR_THREAD ? draftAhead : draftFile;
  const db = new BulkDatabase(openDatabase(workspace.db.path).connection);
  const scratch = mkdtempSync(join(tmpdir(), 'toposcout-import-'));
  const stretches = draft({ path, options: { ...options, source: name }, scratch });
  try {
    let file: Stretch = (await stretches.next()).value;
    const tally = new Tally(file.format, options.dryRun ?? false, file.unit);
    begin(db);
    const log = startBatch(db, {
      kind: 'import',
      actor: actorOf(workspace.settings),
      reason: `Import ${name}`,
      source: name,
      licence: file.licence,
    });
    const importer = new Importer(db, log, tally, name, withinId);
    let count = 0;
    const pause = async (): Promise<void> => {
      progress?.('Importing (%)', Math.floor(99 * file.shareRead), 100);
      await heedAbort(options.signal);
    };
    for await (file of stretches) {
      for (const entry of file.entries) {
        importer.add(entry);
        if (++count % ROWS_PER_TURN === 0) await pause();
      }
    }
    for (const _ of importer.finish()) if (++count % ROWS_PER_TURN === 0) await pause();
    await heedAbort(options.signal);
    if (count >= ROWS_PER_TURN) progress?.('Importing (%)', 100, 100);

    const report = tally.finish();
    report.warnings.unshift(...file.warnings);
    const good = report.created + report.updated + report.unchanged;
    if (report.bad > 0 && !options.skipBad && !options.dryRun) throw new BadRowsError(name, report);
    if (good + report.bad === 0) throw new ToposcoutError('invalid', `${name} holds no named places.`);
    if (options.dryRun || log.size === 0) return report;
    db.sql('UPDATE batches SET layout = ? WHERE id = ?').run(JSON.stringify(file.columns), log.batchId);
    commit(db);
    return { ...report, batchId: log.batchId };
  } finally {
    // Closing rolls back what was not committed.
    db.close();
    await stretches.return(undefined);
    rmSync(scratch, { recursive: true, force: true });
  }
}

function begin(db: Database): void {
  db.connection.pragma(`cache_size = -${CACHE_KILOBYTES}`);
  // Parents are looked up before they are written, and checking them again would cost a tenth of the time.
  db.connection.pragma('foreign_keys = OFF');
  db.connection.exec('BEGIN IMMEDIATE');
}

function commit(db: Database): void {
  db.sql('COMMIT').run();
  // The write-ahead log is now as large as the import. Give its space back, unless someone is reading.
  db.connection.pragma('busy_timeout = 0');
  db.connection.pragma('wal_checkpoint(TRUNCATE)');
}
