import { type Command, Option } from 'commander';
import type { ImportReport } from '../../gazetteer/import/report.js';
import { IMPORT_FORMATS, type ImportOptions } from '../../gazetteer/import/source.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { unlessInterrupted } from '../interrupt.js';
import { datumOption, encodingOption, keyAndValue } from '../option-values.js';
import { note, printJson, printLine, printTable } from '../output.js';
import { withProgress } from '../progress.js';
import { addSettings } from '../settings.js';

interface ImportFlags extends Omit<ImportOptions, 'columns' | 'withinId'> {
  column?: Record<string, string>;
  within?: string;
  empty?: boolean;
}

export function addImportCommand(program: Command): void {
  const command = addCommand(
    program,
    'import <file>',
    'add or update places from a table or a GIS file',
    'import 地名.xlsx --datum cgcs2000 --dry-run',
    'import villages.csv --column name=村名 --within 敦煌市 --datum gcj02',
  )
    .addOption(datumOption('of the coordinates, where the file does not say'))
    .option(
      '--column <field=header>',
      'read a column as name, lon, lat, id, parent, code, aliases …; repeatable',
      keyAndValue,
    )
    .option('--within <place>', 'the division that the file is about: the parent of rows that name none')
    .option('--standard', 'the names are approved standard names (标准地名)')
    .option('--dry-run', 'show what would change, and change nothing')
    .option('--skip-bad', 'import the good rows even if there are bad ones')
    .option('--empty', 'if the database is new, leave out the starter divisions')
    .option('--source <name>', "what to credit the places to (default: the file's name)")
    .option('--licence <terms>', "the data's licence")
    .option('--sheet <name>', "a workbook's sheet, or a GeoPackage's layer")
    .addOption(encodingOption('the file'))
    .addOption(new Option('--format <name>', "the file's format (default: detected)").choices(IMPORT_FORMATS));
  addSettings(command, ['reviewer']).action(
    async (file: string, { column, within, empty, ...options }: ImportFlags) => {
      const { importFile } = await import('../../gazetteer/import/import-file.js');
      const report = await withWorkspace(
        command,
        (workspace) => {
          const withinId = within === undefined ? undefined : workspace.gazetteer.identify(within).id;
          const chosen = { ...options, columns: column, withinId };
          return unlessInterrupted(
            (signal) => withProgress((progress) => importFile(workspace, file, { ...chosen, signal }, progress)),
            'Stopping the import.',
          );
        },
        { empty },
      );
      if (report === null) return note('Nothing was imported.');
      for (const warning of report.warnings) note(`Warning: ${warning}`);
      if (wantsJson(command)) printJson(report);
      else printImportReport(report);
      if (report.bad > 0 && !options.skipBad) process.exitCode = 1;
    },
  );
}

function printImportReport(report: ImportReport): void {
  const { dryRun, batchId, changes, badRows, created, updated, bad } = report;
  if (dryRun && changes.length > 0) {
    const rows = changes.map(({ where, action, name, fields }) => [where, action, name, fields.join(', ')]);
    printTable(['Where', 'Would', 'Place', 'What'], rows);
    if (created + updated > changes.length) printLine(`… and ${created + updated - changes.length} more.`);
  }
  for (const { where, cause } of badRows) printLine(`Bad ${where}: ${cause}.`);
  if (bad > badRows.length) printLine(`… and ${bad - badRows.length} more bad rows.`);
  const always = ['created', 'updated', 'unchanged'] as const;
  const shown = [...always, ...(['repeated', 'ignored', 'bad'] as const).filter((count) => report[count] > 0)];
  const counts = shown.map((count) => `${report[count]} ${count}`).join(', ');
  if (dryRun) printLine(`Dry run: ${counts}. Nothing was written.`);
  else
    printLine(
      batchId === null ? `${counts}. Nothing changed.` : `${counts}. To take it back: toposcout undo ${batchId}`,
    );
}
