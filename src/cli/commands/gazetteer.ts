import type { Command } from 'commander';

export function addGazetteerCommands(_program: Command): void {}
