import type { Command } from 'commander';

export function addGraphCommands(_program: Command, _train: Command): void {}
