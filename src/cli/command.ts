import { type Command, InvalidArgumentError } from 'commander';
import type { Workspace } from '../gazetteer/workspace.js';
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

export async function withWorkspace<Result>(
  command: Command,
  job: (workspace: Workspace) => Result | Promise<Result>,
): Promise<Result> {
  const { openWorkspace } = await import('../gazetteer/workspace.js');
  const workspace = await withProgress((progress) => openWorkspace(givenSettings(command), progress));
  try {
    return await job(workspace);
  } finally {
    workspace.db.close();
  }
}

/** Parses an option's or argument's value. */
export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}
