import type { Command } from 'commander';
import type { Datum, Wgs84Point } from '../../domain/location.js';
import type { Place, PlaceType, WorldDate } from '../../domain/place.js';
import type { EditNote, EditResult, PlaceEdit } from '../../gazetteer/hand-edits.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import { addCommand, requireWith, wantsJson, withWorkspace } from '../command.js';
import { datumOption, keyAndValue, lonLat, metres, placeType, repeated, worldDate } from '../option-values.js';
import { printJson, printLine } from '../output.js';
import { printPlace } from '../print-places.js';
import { addSettings } from '../settings.js';

type HandEdits = typeof import('../../gazetteer/hand-edits.js');

interface PlaceFlags extends EditNote {
  name?: string;
  renamed?: boolean;
  namesake?: boolean;
  alias?: string[];
  former?: string[];
  removeName?: string[];
  standard?: boolean;
  type?: PlaceType;
  code?: string;
  parent?: string | false;
  at?: Wgs84Point | false;
  datum?: Datum;
  radius?: number;
  internal?: boolean;
  column?: Record<string, string>;
  date?: WorldDate;
  abolished?: WorldDate | false;
}

export function addPlaceCommands(program: Command): void {
  const place = addCommand(
    program,
    'place',
    'add, edit, merge and split places by hand',
    'place edit 莫高窟 --alias 千佛洞',
  );

  const add = addCommand(place, 'add <name>', 'add a place', 'place add 莫高窟 --parent 敦煌市 --at 94.81,40.04');
  addValueOptions(add)
    .option('--date <date>', 'when it was set up', worldDate)
    .option('--namesake', 'add it although its parent has a place of this name')
    .action((name: string, flags: PlaceFlags) =>
      change(add, (edits, workspace) => edits.addPlace(workspace, { ...valuesOf(workspace, flags), name }, flags)),
    );

  const edit = addCommand(
    place,
    'edit <place>',
    'change a place, given by id or name',
    'place edit 莫高窟 --alias 千佛洞 --source https://example.org/notice',
    'place edit 安西县 --name 瓜州县 --date 2006-02-08',
    'place edit 45012 --internal',
  ).option('--name <name>', 'mend the name; with --date or --renamed, the old one stays as a former name');
  addValueOptions(edit)
    .option('--renamed', 'the new name replaced the old one, on a date not known')
    .option('--date <date>', 'when the new name or parent took effect', worldDate)
    .option('--remove-name <name>', 'remove another name; repeatable', repeated)
    .option('--abolished <date>', 'when it ceased to exist', worldDate)
    .option('--no-abolished', 'it still exists')
    .option('--no-standard', 'the name is not an approved one')
    .option('--no-internal', 'it may be sent out as a query')
    .option('--no-parent', 'clear its parent')
    .option('--no-at', 'clear its position')
    .action((given: string, flags: PlaceFlags) =>
      change(edit, (edits, workspace) =>
        edits.editPlace(workspace, workspace.gazetteer.identify(given).id, valuesOf(workspace, flags), flags),
      ),
    );

  const merge = addCommand(
    place,
    'merge <place...>',
    'make places one; their ids keep resolving',
    'place merge 45013 --into 45012',
  );
  addNoteOptions(merge)
    .requiredOption('--into <place>', 'the place that stays')
    .option('--date <date>', 'when they became one; without it, they always were', worldDate)
    .action((given: string[], flags: PlaceFlags & { into: string }) =>
      change(merge, (edits, workspace) => {
        const [intoId, ...fromIds] = [flags.into, ...given].map((text) => workspace.gazetteer.identify(text).id);
        return edits.mergePlaces(workspace, fromIds, intoId, flags);
      }),
    );

  const split = addCommand(
    place,
    'split <place> <name...>',
    'make new places out of one, which keeps its id',
    'place split 新华村 新华东村 新华西村 --date 2024-05 --ends',
  );
  addNoteOptions(split)
    .option('--date <date>', 'when it was split', worldDate)
    .option('--ends', 'the old place ceased to exist')
    .action((given: string, names: string[], flags: PlaceFlags) =>
      change(split, (edits, workspace) =>
        edits.splitPlace(workspace, workspace.gazetteer.identify(given).id, names, flags),
      ),
    );
}

function addValueOptions(command: Command): Command {
  command
    .option('--parent <place>', 'the place that holds it')
    .option('--at <lon,lat>', 'its position', lonLat)
    .addOption(datumOption('of --at'))
    .option('--radius <distance>', 'how far off the position may be, such as 200m', metres)
    .option('--type <type>', 'its census class, such as settlement or 居民点', placeType)
    .option('--code <code>', "a division's own code")
    .option('--alias <name>', 'add another name; repeatable', repeated)
    .option('--former <name>', 'add a former name; repeatable', repeated)
    .option('--standard', 'the name is an approved standard name (标准地名)')
    .option('--internal', 'never send it out as a query')
    .option('--column <header=value>', 'set one of your own columns; repeatable', keyAndValue);
  return addNoteOptions(command);
}

function addNoteOptions(command: Command): Command {
  command
    .option('--reason <text>', 'why, for the history')
    .option('--source <url or document>', 'what the change rests on');
  return addSettings(command, ['reviewer']);
}

function valuesOf({ gazetteer }: Workspace, flags: PlaceFlags): PlaceEdit {
  const { parent, at, datum = 'wgs84', abolished } = flags;
  return {
    ...flags,
    aliases: flags.alias,
    formerNames: flags.former,
    removeNames: flags.removeName,
    parentId: parent === undefined ? undefined : parent === false ? null : gazetteer.identify(parent).id,
    point: at === false ? null : at && { ...at, datum },
    radiusMetres: flags.radius,
    validTo: abolished === false ? null : abolished,
    columns: flags.column,
  };
}

async function change(
  command: Command,
  job: (edits: HandEdits, workspace: Workspace) => EditResult & { partIds?: number[] },
): Promise<void> {
  requireWith(command, '--datum', '--at');
  const edits = await import('../../gazetteer/hand-edits.js');
  await withWorkspace(command, (workspace) => {
    const { batchId, placeId, partIds = [] } = job(edits, workspace);
    for (const id of [placeId, ...partIds]) {
      const place = workspace.gazetteer.get(id) as Place;
      if (wantsJson(command)) printJson({ ...place, batchId });
      else printPlace(place);
    }
    if (!wantsJson(command)) printLine(`To take it back: toposcout undo ${batchId}`);
  });
}
