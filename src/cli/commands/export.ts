import { extname } from 'node:path';
import type { Command } from 'commander';
import { ToposcoutError } from '../../domain/errors.js';
import type { Datum } from '../../domain/location.js';
import type { PlaceType } from '../../domain/place.js';
import type { ExportReport } from '../../gazetteer/export/export-file.js';
import { EXPORT_FORMATS, parseExportFormat } from '../../gazetteer/export/formats.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { counted } from '../describe.js';
import { unlessInterrupted } from '../interrupt.js';
import { datumOption, placeTypes } from '../option-values.js';
import { note, printJson, printLine } from '../output.js';
import { withProgress } from '../progress.js';

interface ExportFlags {
  format?: string;
  out?: string;
  datum?: Datum;
  within?: string;
  type?: PlaceType[];
  changedSince?: string;
  withoutStarter?: boolean;
}

export function addExportCommand(program: Command): void {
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
      const write = (signal: AbortSignal): Promise<ExportReport> =>
        withProgress((progress) => exportPlaces(workspace, out ?? process.stdout, { ...chosen, signal }, progress));
      return unlessInterrupted(write, 'Stopping the export.');
    });
    if (report === null) return;
    for (const warning of report.warnings) note(`Warning: ${warning}`);
    if (out === undefined) return;
    if (wantsJson(command)) printJson({ file: out, format, ...report });
    else printLine(`Wrote ${counted(report.count, 'place')} to ${out}.`);
  });
}
