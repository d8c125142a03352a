import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { messageOf, ToposcoutError } from '../domain/errors.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { updateQueue } from '../review/settle.js';
import { isLoopback } from './access.js';
import { createApp } from './app.js';
import { shortenLockWait } from './database-turn.js';
import { Jobs } from './jobs/jobs.js';

const MIN_TOKEN_LENGTH = 8;

interface RunningServer {
  url: string;
  /** Null where none is needed. */
  token: string | null;
  close(): Promise<void>;
}

/** Serves the app and its API until `close`. The workspace stays the caller's to close. */
export async function startServer(workspace: Workspace): Promise<RunningServer> {
  const { host, port, token: givenToken } = workspace.settings;
  if (givenToken !== null && (givenToken.length < MIN_TOKEN_LENGTH || !/^[!-~]+$/.test(givenToken))) {
    throw new ToposcoutError('invalid', `--token must be ${MIN_TOKEN_LENGTH} or more ASCII letters, digits or signs.`);
  }
  const token = givenToken ?? (isLoopback(host) ? null : randomBytes(18).toString('base64url'));
  const jobs = new Jobs(workspace.settings);
  const app = createApp(workspace, jobs, token);
  // A mistake in the territory shows now, rather than in the browser.
  updateQueue(workspace);
  shortenLockWait(workspace.db);

  const server = createServer(getRequestListener(app.fetch));
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'another program has that port' : messageOf(error);
    throw new ToposcoutError(
      'unavailable',
      `Cannot listen on ${host}:${port}: ${cause}. Give another --port or --host.`,
    );
  });
  const shownHost = host === '0.0.0.0' || host === '::' ? hostname() : isIPv6(host) ? `[${host}]` : host;
  return {
    url: `http://${shownHost}:${(server.address() as AddressInfo).port}`,
    token,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await Promise.all([once(server, 'close'), jobs.close()]);
    },
  };
}
