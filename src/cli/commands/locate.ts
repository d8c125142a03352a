import type { Command } from 'commander';
import { ToposcoutError } from '../../domain/errors.js';
import type { LocationEstimate } from '../../spatial/locate/estimate.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { inputLines } from '../input-lines.js';
import { encodingOption } from '../option-values.js';
import { note, printJson, printLine } from '../output.js';
import { addSettings } from '../settings.js';

export function addLocateCommand(program: Command): void {
  const command = addCommand(
    program,
    'locate [text]',
    'estimate a position from an address or a description, or from each line of standard input',
    'locate "敦煌市东南25公里"',
    'locate --json < addresses.txt',
  ).addOption(encodingOption('standard input'));
  addSettings(command, ['taggerModel', 'lexicons']).action(locate);
}

async function locate(text: string | undefined, { encoding }: { encoding?: string }, command: Command): Promise<void> {
  if (text?.trim() === '')
    throw new ToposcoutError('invalid', 'The text is empty. Give one such as "敦煌市东南25公里".');
  const lines = await inputLines(text, encoding);
  const { createLocator } = await import('../../extract/locate-text.js');
  await withWorkspace(command, ({ settings, gazetteer }) => {
    const locateText = createLocator(settings, gazetteer);
    for (const [index, line] of lines.entries()) {
      let estimate: LocationEstimate = { location: null, method: null, region: null, steps: [], conflicts: [] };
      try {
        estimate = locateText(line);
      } catch (error) {
        if (!(error instanceof ToposcoutError) || lines.length === 1) throw error;
        note(`Skipped line ${index + 1}: ${error.message}`);
      }
      if (wantsJson(command)) printJson(estimate);
      else if (line.trim() !== '') printEstimate(line, estimate);
    }
  });
}

function printEstimate(description: string, { location, steps, conflicts }: LocationEstimate): void {
  printLine(description);
  for (const { text } of [...conflicts, ...steps]) printLine(`  ${text}`);
  if (location === null) printLine('  No position: name a division, or a place that the gazetteer has a position for.');
}
