import { extname } from 'node:path';
import type { Command } from 'commander';
import { ToposcoutError } from '../../domain/errors.js';
import type { Datum } from '../../domain/location.js';
import type { PlaceType } from '../../domain/place.js';
import { EXPORT_FORMATS, parseExportFormat } from '../../gazetteer/export/formats.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { counted } from '../describe.js';
import { note, printJson, printLine } from '../output.js';
import { datumOption, placeTypes } from '../place-options.js';
import { withProgress } from '../progress.js';
import { addImportCommand } from './import.js';

export function addFileCommands(program: Command): void {
  addImportCommand(program);
  addExportCommand(program);
  addBackupCommand(program);
}

interface ExportFlags {
  format?: string;
  out?: string;
  datum?: Datum;
  within?: string;
  type?: PlaceType[];
  changedSince?: string;
  withoutStarter?: boolean;
}

function addExportCommand(program: Command): void {
  const names = Object.keys(EXPORT_FORMATS).join(', ');
  const command = addCommand(
    program,
    'export',
    'write places to a table or a GIS file',
    'export --format xlsx --out 地名.xlsx --within 敦煌市',
    'export --format geojson --without-starter --changed-since 2026-01-01',
  )
    .option('--format <name>', `${names} (default: by the extension of --out)`)
    .option('--out <file>', 'where to write (default: standard output)')
    .addOption(datumOption('of the coordinates written'))
    .option('--within <place>', 'only this division and the places inside it')
    .option('--type <type>', 'only places of these types', placeTypes)
    .option('--changed-since <date>', 'only places created or changed since')
    .option('--without-starter', 'leave out the starter divisions that nothing has changed');
  command.action(async ({ format: given, out, within, type: types, ...options }: ExportFlags) => {
    const format = parseExportFormat(given ?? extname(out ?? '').slice(1));
    if (format === null) {
      const cause =
        given === undefined && out !== undefined ? `The name ${out} tells no format that can be written. ` : '';
      throw new ToposcoutError('invalid', `${cause}Give --format as one of ${names}.`);
    }
    const { isText, extension } = EXPORT_FORMATS[format];
    if (out === undefined && !isText) {
      throw new ToposcoutError('invalid', `The ${format} format is not text. Give a file: --out places.${extension}`);
    }
    const { exportPlaces } = await import('../../gazetteer/export/export-file.js');
    const report = await withWorkspace(command, (workspace) => {
      const withinId = within === undefined ? undefined : workspace.gazetteer.identify(within).id;
      const chosen = { ...options, format, withinId, types };
      return withProgress((progress) => exportPlaces(workspace, out ?? process.stdout, chosen, progress));
    });
    for (const warning of report.warnings) note(`Warning: ${warning}`);
    if (out === undefined) return;
    if (wantsJson(command)) printJson({ file: out, format, ...report });
    else printLine(`Wrote ${counted(report.count, 'place')} to ${out}.`);
  });
}

function addBackupCommand(program: Command): void {
  const description = 'copy the whole database to one file; safe while a run writes';
  const command = addCommand(program, 'backup <file>', description, 'backup backups/2026-03-21.sqlite');
  command
    .option('--overwrite', 'replace the file if it exists')
    .action(async (file: string, options: { overwrite?: boolean }) => {
      const { backUp } = await import('../../gazetteer/backup.js');
      const bytes = await withWorkspace(command, ({ db }) => backUp(db, file, options));
      if (wantsJson(command)) printJson({ file, bytes });
      else printLine(`Wrote ${file} (${(bytes / 1e6).toFixed(1)} MB). To use it, give it as --db.`);
    });
}
