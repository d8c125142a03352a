import type { Command } from 'commander';
import type { PageOutcome } from '../../crawler/crawls.js';
import { ToposcoutError } from '../../domain/errors.js';
import { ANALYSIS_SETTINGS, FETCH_SETTINGS } from '../../settings/crawl.js';
import { POLICY_SETTINGS } from '../../settings/maintenance.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { withInterrupt } from '../interrupt.js';
import { encodingOption } from '../option-values.js';
import { note, printJson, printLine, printTable } from '../output.js';
import { printRunSummary, withRunProgress } from '../run-output.js';
import { addSettings } from '../settings.js';

const MAX_LISTED_FAILURES = 20;

interface IngestFlags {
  archive?: boolean;
  encoding?: string;
}

export function addIngestCommand(program: Command): void {
  const ingest = addCommand(
    program,
    'ingest [source...]',
    'read files, folders, WARC files, attachments or URLs into candidates',
    'ingest saved-pages/ crawl.warc.gz 公告.docx',
    'ingest --archive --tagger-model my.model',
  )
    .option('--archive', 'read again the archived pages that another model or other rules read')
    .addOption(encodingOption('the files'))
    .action(ingestSources);
  addSettings(ingest, ['territory', 'territoryTypes', 'lexicons', 'taggerModel', 'readerModel']);
  addSettings(ingest, keysOf({ ...ANALYSIS_SETTINGS, ...POLICY_SETTINGS, ...FETCH_SETTINGS }));
}

async function ingestSources(sources: string[], { archive, encoding }: IngestFlags, command: Command): Promise<void> {
  if (sources.length > 0 === Boolean(archive)) {
    throw new ToposcoutError('invalid', 'Give either files, folders and URLs to read, or --archive.');
  }
  const { ingest, rereadArchive } = await import('../../pipeline/ingest.js');
  await withWorkspace(command, async (workspace) => {
    if (workspace.settings.queue !== null) note('The queue is not used: ingest reads on this machine alone.');
    const summary = await withInterrupt((signal) =>
      withRunProgress(signal, (options) =>
        archive ? rereadArchive(workspace, options) : ingest(workspace, sources, { ...options, encoding }),
      ),
    );
    const { pageOutcomes } = await import('../../crawler/crawls.js');
    const unread = pageOutcomes(workspace.db, { runId: summary.run }, ['failed', 'refused']);
    if (wantsJson(command)) {
      for (const { url, outcome, reason, detail } of unread) printJson({ source: url, outcome, reason, detail });
      printJson(summary);
    } else {
      printUnread(unread);
      printRunSummary(summary);
      if (summary.candidates > 0) printLine('Next: toposcout review list');
    }
    if (summary.pages.fetched > 0 || !summary.isComplete) return;
    if (unread.length > 0) throw new ToposcoutError('invalid', `No page could be read: ${unread[0].detail}.`);
    note(archive ? 'No archived page needs reading again.' : 'The sources hold no page.');
  });
}

function printUnread(unread: readonly PageOutcome[]): void {
  if (unread.length === 0) return;
  printTable(
    ['Not read', 'Why'],
    unread.slice(0, MAX_LISTED_FAILURES).map(({ url, detail }) => [url, detail]),
  );
  if (unread.length > MAX_LISTED_FAILURES)
    printLine(`… and ${unread.length - MAX_LISTED_FAILURES} more; --json lists all.`);
}
