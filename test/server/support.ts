import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { archivePage, packPage } from '../../src/archive/store.js';
import type { Workspace } from '../../src/gazetteer/workspace.js';
import { startServer } from '../../src/server/server.js';
import type { Settings } from '../../src/settings/settings.js';

/** Serves a workspace on a free port until the test ends. */
export async function served(workspace: Workspace, settings: Partial<Settings> = {}) {
  const server = await startServer({
    ...workspace,
    settings: { ...workspace.settings, port: 0, reviewer: '甲', ...settings },
  });
  onTestFinished(server.close);
  const origin = `http://127.0.0.1:${new URL(server.url).port}`;

  /** A body makes it a POST, unless a method is given. */
  async function call(path: string, body?: object, method = body ? 'POST' : 'GET') {
    const isRaw = body instanceof Buffer || body instanceof URLSearchParams;
    const sent = isRaw
      ? { body }
      : body && { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
    const response = await fetch(origin + path, { method, ...sent });
    return { status: response.status, json: await response.json() };
  }

  /** Sends headers that `fetch` would not, and follows no redirect. */
  function raw(path: string, headers: Record<string, string> = {}, method = 'GET') {
    return new Promise((resolve, reject) => {
      request(origin + path, { method, headers }, async (response) =>
        resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
      )
        .on('error', reject)
        .end();
    });
  }

  /** Starts a job, and gives it once it has ended. */
  async function job(path: string, body: object) {
    const started = await call(path, body);
    expect(started.json.error).toBeNull();
    return vi.waitUntil(
      async () => {
        const { json } = await call(`/api/jobs/${started.json.id}`);
        return json.status !== 'running' && json;
      },
      { timeout: 120_000, interval: 100 },
    );
  }

  return { origin, token: server.token, call, raw, job };
}

export function archive({ db }: Workspace, url: string, source: string, title = '') {
  const page = { url, body: Buffer.from(source), contentType: 'text/html', fetchedAt: '2026-06-01T00:00:00.000Z' };
  return archivePage(db, packPage(page, title, null));
}
