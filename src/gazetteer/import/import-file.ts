import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type Database, openDatabase } from '../../db/database.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { Progress } from '../../domain/progress.js';
import { actorOf, startBatch } from '../history/batches.js';
import type { Workspace } from '../workspace.js';
import { checkMapping } from './columns.js';
import { Importer } from './importer.js';
import { openSource } from './readers/open-source.js';
import { type ImportReport, Tally } from './report.js';
import type { ImportOptions, Source } from './source.js';

/** Room for the indexes of a million places that are written at random. Sorting takes as much again. */
const CACHE_KILOBYTES = 96_000;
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
  const withinId = options.withinId === undefined ? undefined : workspace.gazetteer.byId(options.withinId).id;
  const name = options.source ?? basename(path);
  const scratch = mkdtempSync(join(tmpdir(), 'toposcout-import-'));
  const db = openDatabase(workspace.db.path);
  try {
    const { format, source } = await openSource(path, options, scratch);
    const tally = new Tally(format, options.dryRun ?? false, source.unit);
    db.connection.pragma(`cache_size = -${CACHE_KILOBYTES}`);
    // Parents are looked up before they are written, and checking them again would cost a tenth of the time.
    db.connection.pragma('foreign_keys = OFF');
    db.connection.exec('BEGIN IMMEDIATE');
    const licence = options.licence ?? source.licence;
    const log = startBatch(db, {
      kind: 'import',
      actor: actorOf(workspace.settings),
      reason: `Import ${name}`,
      source: name,
      licence,
    });
    const importer = new Importer(log, tally, { ...options, source: name, licence, withinId });
    await readRows(source, importer, tally, options.signal, progress);

    const report = tally.finish();
    report.warnings.unshift(...(source.warnings ?? []));
    if (importer.assumedDatum && !source.statesDatum && options.datum === undefined) {
      report.warnings.push(
        'The coordinates were read as WGS-84. For those from Amap or Baidu, give --datum gcj02 or bd09.',
      );
    }
    const good = report.created + report.updated + report.unchanged;
    if (report.bad > 0 && !options.skipBad && !options.dryRun) throw new BadRowsError(name, report);
    if (good + report.bad === 0) throw new ToposcoutError('invalid', `${name} holds no named places.`);
    if (options.dryRun || log.size === 0) return report;
    const columns = [...importer.columns.values()];
    db.sql('UPDATE batches SET layout = ? WHERE id = ?').run(JSON.stringify(columns), log.batchId);
    commit(db);
    return { ...report, batchId: log.batchId };
  } finally {
    // Closing rolls back what was not committed.
    db.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function readRows(
  source: Source,
  importer: Importer,
  tally: Tally,
  signal?: AbortSignal,
  progress?: Progress,
): Promise<void> {
  let count = 0;
  const pause = async (): Promise<void> => {
    progress?.('Importing (%)', Math.floor(99 * source.shareRead()), 100);
    await setImmediate();
    signal?.throwIfAborted();
  };
  for await (const row of source.rows) {
    if (row === null) tally.report.ignored++;
    else importer.add(row);
    if (++count % ROWS_PER_TURN === 0) await pause();
  }
  for (const _ of importer.finish()) if (++count % ROWS_PER_TURN === 0) await pause();
  signal?.throwIfAborted();
  if (count >= ROWS_PER_TURN) progress?.('Importing (%)', 100, 100);
}

function commit(db: Database): void {
  db.connection.exec('COMMIT');
  // The write-ahead log is now as large as the import. Give its space back, unless someone is reading.
  db.connection.pragma('busy_timeout = 0');
  db.connection.pragma('wal_checkpoint(TRUNCATE)');
}
