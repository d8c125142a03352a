import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { type Database, openDatabase } from '../db/database.js';
import { saveSettings, settingsInForce } from '../db/saved-settings.js';
import { ToposcoutError } from '../domain/errors.js';
import type { TrainingOptions, TrainingReport } from '../graph/examples.js';
import { loadFilter } from '../graph/filter/filter.js';
import { MAX_FILTER_EXAMPLES, trainFilter } from '../graph/filter/train.js';
import { loadReader } from '../graph/reader/reader.js';
import { MAX_READER_EXAMPLES, type TrainedReader, trainReader } from '../graph/reader/train.js';
import { filterExamplesFromDecisions, readerExamplesFromRules } from '../review/graph-examples.js';
import type { Settings } from '../settings/settings.js';
import { filterExamplesIn, readerExamplesIn } from './example-files.js';
import { checkFilterForCrawls, checkReaderForClaims } from './learnt-stages.js';

interface TrainingJob extends TrainingOptions {
  /** A JSON Lines file of examples; null takes them from the database. */
  file: string | null;
  encoding?: string;
  out: string;
  /** Makes it the model in use, unless the current one does better on the held-back examples. */
  use?: boolean;
}

export type TrainingOutcome<Report = TrainingReport> = Report & { model: string; version: string; inUse: boolean };

export function trainFilterModel(given: Partial<Settings>, job: TrainingJob): Promise<TrainingOutcome> {
  return trainModel(given, job, 'filterModel', async (settings, currentPath, database) => {
    const examples =
      job.file === null
        ? filterExamplesFromDecisions(database(), MAX_FILTER_EXAMPLES)
        : filterExamplesIn(job.file, settings, job.encoding);
    if (job.file === null && examples.length === 0) {
      throw new ToposcoutError('invalid', 'No candidate has been accepted or rejected. Review some, or give a file.');
    }
    const current = currentPath === null ? null : loadFilter(currentPath);
    const { filter, ...trained } = await trainFilter(examples, { ...job, current });
    return { ...trained, version: filter.version, checkUse: () => checkFilterForCrawls(filter) };
  });
}

export function trainReaderModel(
  given: Partial<Settings>,
  job: TrainingJob,
): Promise<TrainingOutcome<TrainedReader['report']>> {
  return trainModel(given, job, 'readerModel', async (settings, currentPath, database) => {
    const examples =
      job.file === null
        ? readerExamplesFromRules(database(), MAX_READER_EXAMPLES, job.progress)
        : readerExamplesIn(job.file, settings, job.encoding);
    if (job.file === null && examples.length === 0) {
      const cause = 'No site rule with a name field has read an archived page that is about one place';
      throw new ToposcoutError('invalid', `${cause}. Teach a rule and ingest its pages, or give a file.`);
    }
    const current = currentPath === null ? null : loadReader(currentPath);
    const { reader, ...trained } = await trainReader(examples, { ...job, current, lexicons: settings.lexicons });
    return { ...trained, version: reader.version, checkUse: () => checkReaderForClaims(reader) };
  });
}

interface Trained<Report> {
  bytes: Buffer;
  version: string;
  report: Report;
  /** @throws ToposcoutError if runs could do nothing with the model */
  checkUse(): unknown;
}

async function trainModel<Report extends TrainingReport>(
  given: Partial<Settings>,
  job: TrainingJob,
  setting: 'filterModel' | 'readerModel',
  fit: (settings: Settings, currentPath: string | null, database: () => Database) => Promise<Trained<Report>>,
): Promise<TrainingOutcome<Report>> {
  const settings = settingsInForce(given);
  const out = resolve(job.out);
  // A model that has been deleted must not stand in the way of its successor.
  const currentPath = settings[setting] !== null && existsSync(settings[setting]) ? resolve(settings[setting]) : null;
  if (out === currentPath || (job.file !== null && out === resolve(job.file))) {
    const what = out === currentPath ? 'the model in use' : 'the list of examples';
    throw new ToposcoutError('conflict', `${job.out} is ${what}. Give another path with --out.`);
  }
  // Better to fail now than after the training.
  accessSync(dirname(out), constants.W_OK);

  let db = null as Database | null;
  const database = (): Database => {
    db ??= openDatabase(settings.db);
    return db;
  };
  try {
    const { bytes, version, report, checkUse } = await fit(settings, currentPath, database);
    await writeFileAtomic(out, bytes);
    const inUse = job.use === true && report.scores.overall >= (report.currentScores?.overall ?? 0);
    if (inUse) {
      checkUse();
      saveSettings(database(), { [setting]: out });
    }
    return { model: out, version, inUse, ...report };
  } finally {
    db?.close();
  }
}
