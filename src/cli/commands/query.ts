import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import type { Workspace } from '../../gazetteer/workspace.js';
import type { QueryResult } from '../../pipeline/query.js';
import { resolveSettings } from '../../settings/settings.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { withInterrupt } from '../interrupt.js';
import { note, printLine } from '../output.js';
import { withProgress } from '../progress.js';
import { withRunProgress } from '../run-output.js';
import { addRunSettings, flaggedSettings } from '../settings.js';

const DEMO_QUERY = '南京师范大学仙林宾馆+西北';

export function addQueryCommands(program: Command): void {
  addCommand(program, 'demo', 'run a query over made-up sample pages, into a database of its own', 'demo').action(demo);

  const query = addCommand(
    program,
    'query <text...>',
    'search the web for a place, or for what lies on one side of it',
    'query "莫高窟+东南"',
    'query "敦煌市 月牙泉" --start-url http://www.example.gov.cn/ --depth 2 --explain',
  )
    .option('--explain', 'list each page, and why it was kept or dropped')
    .action(async (words: string[], { explain = false }: { explain?: boolean }, command: Command) => {
      const { queryWords } = await import('../../seeds/query.js');
      // Before the database is made, so that a slip costs no wait.
      queryWords(words.join(' '));
      const result = await withWorkspace(command, (workspace) => ask(workspace, words.join(' '), explain, command));
      if (!wantsJson(command) && result.candidates > 0) printLine('Next: toposcout review list');
    });
  addRunSettings(query);
}

async function ask(workspace: Workspace, text: string, explain: boolean, command: Command): Promise<QueryResult> {
  const { runQuery } = await import('../../pipeline/query.js');
  const { printAnswer, printAnswerJson } = await import('../answer-output.js');
  const result = await withInterrupt((signal) =>
    withRunProgress(signal, (options) => runQuery(workspace, text, options)),
  );
  if (wantsJson(command)) printAnswerJson(result);
  else printAnswer(result, explain);
  return result;
}

async function demo(_flags: unknown, command: Command): Promise<void> {
  const { openWorkspace } = await import('../../gazetteer/workspace.js');
  const { serveSampleSite } = await import('../../pipeline/sample-site.js');
  const db = join(dirname(resolveSettings(flaggedSettings(command)).db), 'demo.sqlite');
  // A proxy cannot reach this machine's loopback.
  process.env.no_proxy = '127.0.0.1';
  note(`Asking "${DEMO_QUERY}" of sample pages served on this machine. Their places and positions are made up.`);
  const site = await serveSampleSite();
  try {
    const workspace = await withProgress((progress) => openWorkspace({ db, ...site.settings }, progress));
    await ask(workspace, DEMO_QUERY, true, command).finally(() => workspace.db.close());
  } finally {
    await site.close();
  }
  if (wantsJson(command)) return;
  printLine();
  printLine(`These were sample pages, read into ${db}. Review what they gave:`);
  printLine(`  toposcout --db "${db}" review list`);
  printLine(`  toposcout --db "${db}" serve`);
  printLine('Ask the real web:');
  printLine('  toposcout query "莫高窟+东南" --contact you@example.org');
}
