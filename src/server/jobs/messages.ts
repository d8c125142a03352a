import type { ExportOptions } from '../../gazetteer/export/export-file.js';
import type { ImportOptions } from '../../gazetteer/import/source.js';
import type { Settings } from '../../settings/settings.js';
import type { Job, JobPage } from '../schemas/job.js';

export type Task =
  | { kind: 'query'; text: string }
  | { kind: 'discover'; keyword: string }
  | { kind: 'fetch'; url: string }
  | { kind: 'reread' }
  | { kind: 'index' }
  | { kind: 'xpath'; q: string; group?: string; limit: number; offset: number }
  | { kind: 'import'; path: string; options: ImportOptions }
  | { kind: 'export'; folder: string; options: ExportOptions }
  | { kind: 'undo'; batchId: number };

/** From the server to a job's process. */
export interface Assignment {
  task: Task;
  settings: Settings;
}

export type Ending = Pick<Job, 'status'> & Partial<Pick<Job, 'result' | 'error'>>;

/** From a job's process to the server. */
export type Report = { page: JobPage } | { note: string } | { progress: Job['progress'] } | { end: Ending };
