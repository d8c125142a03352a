import type { Command } from 'commander';
import { MAP_SOURCE_SETTINGS } from '../../settings/maintenance.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { counted } from '../describe.js';
import { withInterrupt } from '../interrupt.js';
import { moreIds } from '../option-values.js';
import { printJson, printLine } from '../output.js';
import { addSettings } from '../settings.js';

export function addMapsCommand(program: Command): void {
  const maps = addCommand(
    program,
    'maps',
    'confirm, locate or propose places from Wikidata and OpenStreetMap',
    'maps 12 15 --map-sources wikidata,overpass --contact you@example.org',
    'maps --around 月牙泉镇 --map-sources overpass',
  )
    .argument('[id...]', 'candidates to look up (default: the best pending ones)', moreIds)
    .option('--around <place>', 'propose the small places that OpenStreetMap has in this one')
    .action(async (ids: number[], { around }: { around?: string }, command: Command) => {
      const { lookUpOnMaps } = await import('../../pipeline/map-lookups.js');
      const { candidateIds } = await import('../../review/queue.js');
      const counts = await withWorkspace(command, (workspace) => {
        const aroundId = around === undefined ? undefined : workspace.gazetteer.identify(around).id;
        const chosen = ids.length > 0 || around !== undefined ? ids : candidateIds(workspace);
        return withInterrupt((signal) => lookUpOnMaps(workspace, { candidateIds: chosen, aroundId, signal }));
      });
      if (wantsJson(command)) printJson(counts);
      else
        printLine(
          `${counted(counts.asked, 'look-up')} gave ${counted(counts.found, 'place')}. Next: toposcout review list`,
        );
    });
  addSettings(maps, [...keysOf(MAP_SOURCE_SETTINGS), 'contact', 'timeout', 'maxWait', 'staleDays']);
}
