import type { Command } from 'commander';

export function addTaggerCommands(_program: Command, _train: Command): void {}
