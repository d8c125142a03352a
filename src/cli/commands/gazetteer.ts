import type { Command } from 'commander';
import { addHistoryCommands } from './history.js';
import { addLookupCommand } from './lookup.js';
import { addPlaceCommands } from './place.js';

export function addGazetteerCommands(program: Command): void {
  addLookupCommand(program);
  addPlaceCommands(program);
  addHistoryCommands(program);
}
