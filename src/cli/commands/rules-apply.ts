import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import type { Database } from '../../db/database.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { SourceRecords } from '../../pipeline/apply-rule.js';
import type { SiteRule } from '../../rules/rule.js';
import { FETCH_SETTINGS } from '../../settings/crawl.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand, requireWith, wantsJson } from '../command.js';
import { counted } from '../describe.js';
import { encodingOption, positiveInteger } from '../option-values.js';
import { note, printTable } from '../output.js';
import { withProgress } from '../progress.js';
import { addSettings } from '../settings.js';
import { withDatabase } from '../with-database.js';
import { writeOutput } from '../write-output.js';

const FORMATS = ['jsonl', 'csv', 'sqlite'] as const;
type Format = (typeof FORMATS)[number];

const FORMAT_OF_EXTENSION: Readonly<Record<string, Format>> = {
  '.jsonl': 'jsonl',
  '.ndjson': 'jsonl',
  '.csv': 'csv',
  '.sqlite': 'sqlite',
  '.db': 'sqlite',
};
const DEFAULT_NEXT_PAGES = 1_000;
const MAX_NOTED_PROBLEMS = 10;

interface ApplyFlags {
  out?: string;
  format?: Format;
  follow?: boolean;
  maxNextPages: number;
  encoding?: string;
}

export function addRuleApplyCommand(rules: Command): void {
  const command = addCommand(
    rules,
    'apply <name> <source...>',
    'read records from files, folders or URLs with a rule, and store nothing',
    'rules apply villages saved-pages/ --out villages.csv',
    'rules apply hotels https://example.com/hotels/1.html --follow --out hotels.sqlite',
  )
    .option('--out <file>', 'write the records to a .jsonl, .csv or .sqlite file')
    .addOption(new Option('--format <name>', "the format, where the file's name does not tell").choices(FORMATS))
    .option('--follow', "also read the lists' next pages")
    .option('--max-next-pages <n>', 'how many next pages to read', positiveInteger, DEFAULT_NEXT_PAGES)
    .addOption(encodingOption('the files'))
    .action(apply);
  addSettings(command, keysOf(FETCH_SETTINGS));
}

function formatOf({ out, format }: ApplyFlags, isJson: boolean): Format | null {
  const chosen = format ?? (out === undefined ? undefined : FORMAT_OF_EXTENSION[extname(out).toLowerCase()]);
  if (chosen === 'sqlite' && out === undefined) throw new ToposcoutError('invalid', 'Give the SQLite file with --out.');
  if (chosen !== undefined || isJson || out === undefined) return chosen ?? (isJson ? 'jsonl' : null);
  throw new ToposcoutError(
    'invalid',
    `Cannot tell a format from the name ${out}. Give --format ${FORMATS.join(', ')}.`,
  );
}

async function apply(name: string, sources: string[], flags: ApplyFlags, command: Command): Promise<void> {
  requireWith(command, '--max-next-pages', '--follow');
  const format = formatOf(flags, wantsJson(command));
  const [{ getRule }, { applyRule }] = await Promise.all([
    import('../../rules/store.js'),
    import('../../pipeline/apply-rule.js'),
  ]);
  const options = { encoding: flags.encoding, maxNextPages: flags.follow ? flags.maxNextPages : 0 };
  const problems: string[] = [];
  let pages = 0;
  let records = 0;
  await withDatabase(command, (db, settings) =>
    withProgress((progress) => {
      const rule = getRule(db, name);
      async function* tallied(): AsyncGenerator<SourceRecords> {
        for await (const page of applyRule(rule, sources, settings, options)) {
          pages++;
          records += page.records.length;
          if (page.problem !== null) problems.push(`${page.source}: ${page.problem}`);
          if (flags.out !== undefined) progress('Pages', pages, null);
          yield page;
        }
        // Thrown before a file is put in place, so that an earlier one is not lost to an empty one.
        if (problems.length === pages)
          throw new ToposcoutError('invalid', problems[0] ?? 'No page was found. Check the paths.');
      }
      return writeRecords(db, rule, tallied(), format, flags.out);
    }),
  );
  for (const problem of problems.slice(0, MAX_NOTED_PROBLEMS)) note(problem);
  if (problems.length > 0) note(`${problems.length} of ${counted(pages, 'page')} gave no records; --json names each.`);
  if (flags.out !== undefined)
    note(`Wrote ${counted(records, 'record')} from ${counted(pages - problems.length, 'page')} to ${flags.out}.`);
}

async function writeRecords(
  db: Database,
  rule: SiteRule,
  pages: AsyncIterable<SourceRecords>,
  format: Format | null,
  out: string | undefined,
): Promise<void> {
  const files = await import('../../pipeline/record-files.js');
  if (format === 'sqlite') return files.writeRecordTables(out as string, rule, pages);
  if (format === null) return printTable(...(await files.recordTable(rule, pages)));
  const chunks = format === 'csv' ? await files.recordCsv(rule, pages) : files.recordLines(rule, pages);
  await writeOutput(db, out, chunks);
}
