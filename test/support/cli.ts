import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { packageFile } from '../../src/domain/package-files.js';

/** Starts the built command. It is asynchronous so that a test's own loopback servers keep answering. */
export function startCli(
  args: string[],
  { cwd, env, input = '' }: { cwd: string; env?: object; input?: string | Buffer },
) {
  const child = spawn(process.execPath, [packageFile('dist/cli/main.js'), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  child.stdin.on('error', () => {}).end(input);
  const finished = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [status]]) => ({
      status,
      stdout,
      stderr,
      get lines() {
        return stdout.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
      },
    }),
  );
  return { child, finished };
}

export function runCli(...parameters: Parameters<typeof startCli>) {
  return startCli(...parameters).finished;
}
