import type { Command } from 'commander';
import { ToposcoutError } from '../../domain/errors.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import type { Check } from '../../pipeline/checks.js';
import type { SettingKey } from '../../settings/settings.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { printJson, printLine, printTable } from '../output.js';
import { addSettings, flaggedSettings, givenSettings } from '../settings.js';

const SAVED_KEYS: readonly SettingKey[] = [
  'territory',
  'territoryTypes',
  'contact',
  'provider',
  'searxngUrl',
  'mediawikiUrl',
  'startUrl',
  'watch',
];

export function addSetUpCommands(program: Command): void {
  const init = addCommand(
    program,
    'init',
    'make the database, and save and test a territory, contact and provider',
    'init --territory 甘肃省 --contact you@example.org --searxng-url http://localhost:8888',
  )
    .option('--empty', 'start without the starter divisions')
    .option('--reset', 'first forget what an earlier init saved')
    .action(initialise);
  addSettings(init, [...SAVED_KEYS, 'timeout']);

  const doctor = addCommand(program, 'doctor', 'check the database, models, proxy and providers', 'doctor').action(
    async (_flags: unknown, command: Command) => {
      const { diagnose } = await import('../../pipeline/checks.js');
      const checks = await withWorkspace(command, diagnose);
      printChecks(checks, command);
      const failed = checks.filter(({ status }) => status === 'failed');
      if (failed.length > 0)
        throw new ToposcoutError(
          'unavailable',
          `Mend the failed checks: ${failed.map(({ name }) => name).join(', ')}.`,
        );
    },
  );
  addSettings(doctor, ['provider', 'searxngUrl', 'mediawikiUrl', 'contact', 'taggerModel', 'timeout']);
}

async function initialise({ empty, reset }: { empty?: boolean; reset?: boolean }, command: Command): Promise<void> {
  const { setUp } = await import('../../pipeline/set-up.js');
  const given = givenSettings(command);
  const chosen = Object.fromEntries(
    Object.entries(flaggedSettings(command)).filter(([key]) => SAVED_KEYS.includes(key as SettingKey)),
  );
  const setUpWorkspace = async (workspace: Workspace): Promise<void> => {
    if (empty && workspace.db.sql("SELECT 1 FROM places WHERE trust = 'starter'").get()) {
      throw new ToposcoutError(
        'conflict',
        `${workspace.db.path} already has the starter divisions. Give a new path with --db.`,
      );
    }
    printChecks(await setUp(workspace, chosen, { given, reset }), command);
    if (!wantsJson(command)) printLine(`${workspace.db.path} is ready. Next: toposcout query "地名+方位"`);
  };
  await withWorkspace(command, setUpWorkspace, { empty });
}

function printChecks(checks: readonly Check[], command: Command): void {
  if (wantsJson(command)) checks.forEach(printJson);
  else
    printTable(
      ['Check', 'Status', 'Detail'],
      checks.map(({ name, status, detail }) => [name, status, detail]),
    );
}
