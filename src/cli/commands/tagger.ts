import type { Command } from 'commander';
import { addCommand, wantsJson } from '../command.js';
import { inputLines } from '../input-lines.js';
import { printJson, printTable } from '../output.js';
import { givenSettings } from '../settings.js';

export function addTaggerCommands(program: Command, _train: Command): void {
  addCommand(
    program,
    'tag [text]',
    'find the place names in a text, or in each line of standard input',
    'tag "仙林宾馆位于南京市栖霞区"',
  )
    .option('--model <path>', 'a model made by "train tagger" (default: the shipped one)')
    .option('--encoding <name>', 'the encoding of standard input (default: detected)')
    .action(async (text: string | undefined, options: { model?: string; encoding?: string }, command: Command) => {
      const { loadTagger } = await import('../../ner/tagger.js');
      const tagger = loadTagger(options.model ?? givenSettings(command).taggerModel);
      const lines = await inputLines(text, options.encoding);
      if (wantsJson(command)) for (const line of lines) printJson({ places: tagger.tag(line) });
      else
        printTable(
          ['line', 'name', 'type', 'confidence'],
          lines.flatMap((line, index) =>
            tagger.tag(line).map(({ name, type, confidence }) => [index + 1, name, type, confidence]),
          ),
        );
    });
}
