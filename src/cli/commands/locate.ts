import type { Command } from 'commander';

export function addLocateCommands(_program: Command): void {}
