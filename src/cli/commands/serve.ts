import { once } from 'node:events';
import type { Command } from 'commander';
import { SERVER_SETTINGS } from '../../settings/server.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { untilInterrupted } from '../interrupt.js';
import { note, printJson, printLine } from '../output.js';
import { addRunSettings, addSettings } from '../settings.js';

export function addServeCommand(program: Command): void {
  const serve = addCommand(
    program,
    'serve',
    'start the review app, its API and the OpenRefine reconciliation service',
    'serve',
    'serve --tile-url "https://tile.openstreetmap.org/{z}/{x}/{y}.png"',
    'serve --host 0.0.0.0 --port 8080',
  );
  addSettings(serve, [...keysOf(SERVER_SETTINGS), 'reviewer']).action(async (_options, command: Command) => {
    const { startServer } = await import('../../server/server.js');
    await withWorkspace(command, async (workspace) => {
      const server = await startServer(workspace);
      await untilInterrupted(async (signal) => {
        // A token that the operator chose stays out of the log.
        const isMadeUp = server.token !== null && workspace.settings.token === null;
        const url = isMadeUp ? `${server.url}/?token=${server.token}` : server.url;
        if (wantsJson(command)) printJson({ url });
        else printLine(`Open ${url}`);
        if (isMadeUp)
          note('Other computers can reach this address, so it takes a token. To keep one, set TOPOSCOUT_TOKEN.');
        note('Press Ctrl+C to stop.');
        await once(signal, 'abort');
        await server.close();
      });
    });
  });
  // For the queries that are asked in the app.
  addRunSettings(serve);
}
