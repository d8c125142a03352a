import { join } from 'node:path';
import type { PageOutcome } from '../../crawler/crawls.js';
import type { Database } from '../../db/database.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { Progress } from '../../domain/progress.js';
import { EXPORT_FORMATS } from '../../gazetteer/export/formats.js';
import { actorOf } from '../../gazetteer/history/batches.js';
import { readBatch } from '../../gazetteer/history/read-history.js';
import { undoBatch } from '../../gazetteer/history/undo.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import type { RunOptions } from '../../pipeline/run.js';
import { sourcedClaims } from '../../review/claims.js';
import { updateQueue } from '../../review/settle.js';
import { weightOf } from '../../review/weight.js';
import type { JobPage, JobResult } from '../schemas/job.js';
import type { Report, Task } from './messages.js';

const SHOWN_CLAIMS = 8;
const MAX_RANKED_CLAIMS = 2_000;

/** Each task loads only its own part of the library, as a job's start is waited for. */
export async function carryOut(
  task: Task,
  workspace: Workspace,
  signal: AbortSignal,
  report: (message: Report) => void,
): Promise<JobResult> {
  const { db, settings } = workspace;
  const progress: Progress = (_step, done, total) => report({ progress: { done, total } });
  const watched: RunOptions = {
    signal,
    onNote: (note) => report({ note }),
    onPage: (outcome) => report({ page: jobPageOf(db, outcome) }),
  };
  switch (task.kind) {
    case 'query': {
      const { runQuery } = await import('../../pipeline/query.js');
      const { run, pages, candidates, answer, empty } = await runQuery(workspace, task.text, watched);
      return { run, pages, candidates, answer, empty };
    }
    case 'discover': {
      const { discover } = await import('../../pipeline/discover.js');
      return { run: (await discover(workspace, task.keyword, watched)).run };
    }
    case 'fetch': {
      const { ingest } = await import('../../pipeline/ingest.js');
      return { run: (await ingest(workspace, [task.url], watched)).run };
    }
    case 'reread': {
      const { rereadArchive } = await import('../../pipeline/ingest.js');
      let done = 0;
      return { run: (await rereadArchive(workspace, { signal, onPage: () => progress('', ++done, null) })).run };
    }
    case 'index': {
      const { updateSearchIndex } = await import('../../archive/search/indexer.js');
      return updateSearchIndex(db, { progress });
    }
    case 'xpath': {
      const { searchArchive } = await import('../../archive/search/search.js');
      const { hits, ...counts } = searchArchive(db, task.q, { ...task, lexicons: settings.lexicons, progress });
      return { ...counts, items: hits };
    }
    case 'import': {
      const { importFile } = await import('../../gazetteer/import/import-file.js');
      const result = await importFile(workspace, task.path, { ...task.options, signal }, progress);
      // Here, rather than in the server's next request.
      updateQueue(workspace);
      return result;
    }
    case 'export': {
      const { exportPlaces } = await import('../../gazetteer/export/export-file.js');
      const fileName = `gazetteer-${new Date().toLocaleDateString('sv')}.${EXPORT_FORMATS[task.options.format].extension}`;
      return {
        ...(await exportPlaces(workspace, join(task.folder, fileName), { ...task.options, signal }, progress)),
        fileName,
      };
    }
    case 'undo': {
      const { actor } = readBatch(db, task.batchId);
      if (actor !== actorOf(settings)) {
        throw new ToposcoutError(
          'conflict',
          `Batch ${task.batchId} is ${actor}’s. To undo another’s, use: toposcout undo`,
        );
      }
      const batchId = undoBatch(db, task.batchId, actorOf(settings));
      updateQueue(workspace);
      return { batchId };
    }
  }
}

function jobPageOf(db: Database, { url, outcome, reason, detail, score, contentId }: PageOutcome): JobPage {
  const title = db.sql<string>('SELECT title FROM contents WHERE id = ?').pluck().get(contentId) ?? '';
  const ofPage = `claims.content_id = ? LIMIT ${MAX_RANKED_CLAIMS}`;
  const all = outcome === 'kept' ? [...sourcedClaims(db, ofPage, contentId)] : [];
  // Positions say more than bare names.
  const rank = (claim: (typeof all)[number]): number => weightOf(claim) + Number(claim.kind !== 'mention');
  const claims = all.sort((a, b) => rank(b) - rank(a)).slice(0, SHOWN_CLAIMS);
  return { url, outcome, reason, detail, score, contentId, title, claimCount: all.length, claims };
}
