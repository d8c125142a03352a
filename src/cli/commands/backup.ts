import type { Command } from 'commander';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { printJson, printLine } from '../output.js';

export function addBackupCommand(program: Command): void {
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
