import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { ToposcoutError } from '../domain/errors.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { resolveSettings } from '../settings/settings.js';
import { note } from './output.js';
import { withProgress } from './progress.js';
import { givenSettings } from './settings.js';

/** Adds a command whose help ends with examples, each given without the leading `toposcout`. */
export function addCommand(
  parent: Command,
  usage: string,
  description: string,
  ...examples: [string, ...string[]]
): Command {
  const lines = examples.map((example) => `  toposcout ${example}`).join('\n');
  return parent.command(usage).description(description).addHelpText('after', `\nExample:\n${lines}`);
}

/** Whether the global `--json` was given. */
export function wantsJson(command: Command): boolean {
  return command.optsWithGlobals().json === true;
}

/** Refuses a flag that would have no effect without another. */
export function requireWith(command: Command, flag: string, otherFlag: string): void {
  const isGiven = (long: string): boolean =>
    command.options.some(
      (option) => option.long === long && command.getOptionValueSource(option.attributeName()) === 'cli',
    );
  if (isGiven(flag) && !isGiven(otherFlag))
    throw new ToposcoutError('invalid', `${flag} goes with ${otherFlag}. Give both.`);
}

export async function withWorkspace<Result>(
  command: Command,
  job: (workspace: Workspace) => Result | Promise<Result>,
  { empty }: { empty?: boolean } = {},
): Promise<Result> {
  const { openWorkspace } = await import('../gazetteer/workspace.js');
  const given = givenSettings(command);
  const path = resolve(resolveSettings(given).db);
  // In the wrong folder, or with a slip in --db, the user would otherwise think that their places are lost.
  const isNew = !existsSync(path);
  const workspace = await withProgress((progress) => openWorkspace(given, progress, { empty }));
  if (isNew) note(`Made a new gazetteer: ${path}`);
  try {
    return await job(workspace);
  } finally {
    workspace.db.close();
  }
}
