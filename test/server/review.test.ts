import { setTimeout } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openDatabase } from '../../src/db/database.js';
import { at, coordinate, mention, reviewWorkspace, say } from '../support/claims.js';
import { served } from './support.js';

async function withQueue() {
  const workspace = await reviewWorkspace();
  const { ids } = workspace;
  say(
    workspace,
    'https://one.example/',
    coordinate('柳泉村', at(ids.东林县), 100.51, 35.01),
    mention('石坝村', at(ids.西林县)),
  );
  const server = await served(workspace);
  const named = async (name) => (await server.call(`/api/candidates?search=${name}`)).json.items[0];
  const decide = ({ id, revision }, verdict, reviewer = undefined) =>
    server.call('/api/decisions', { decisions: [{ id, revision, ...verdict }], reviewer });
  return { workspace, ids, ...server, named, decide };
}

describe('the queue', () => {
  it('is paged and filtered', async () => {
    const { call, ids } = await withQueue();
    const names = async (query) => (await call(`/api/candidates?${query}`)).json.items.map(({ name }) => name);
    expect((await call('/api/candidates?limit=1')).json).toMatchObject({ total: 2, items: [{ name: '柳泉村' }] });
    expect(await names('offset=1')).toEqual(['石坝村']);
    expect(await names(`withinId=${ids.西林县}`)).toEqual(['石坝村']);
    expect(await names('site=two.example')).toEqual([]);
    expect((await call('/api/queue/counts')).json.statuses.pending).toBe(2);
  });

  it('names what is wrong with a request', async () => {
    const { call, origin } = await withQueue();
    expect(await call('/api/candidates?limit=9999')).toMatchObject({
      status: 400,
      json: { error: { message: expect.stringMatching(/^limit/) } },
    });
    expect((await call('/api/candidates/999')).status).toBe(404);
    expect((await call('/api/decisions', { decisions: [{ id: 1, action: 'accept' }] })).json.error.message).toMatch(
      /revision/,
    );
    expect((await call('/api/decisions', { reviewer: 'x'.repeat(2_100_000) })).status).toBe(413);
    const headers = { 'content-type': 'application/json' };
    expect((await fetch(`${origin}/api/decisions`, { method: 'POST', headers, body: '{' })).status).toBe(400);
  });
});

describe('a decision', () => {
  it('carries its reviewer, who alone can undo it', async () => {
    const { call, job, named, decide } = await withQueue();
    const { json: batch } = await decide(await named('柳泉'), { action: 'accept', edits: { name: '柳泉新村' } }, '乙');
    const placeUrl = `/api/places/${batch.decisions[0].otherId}`;
    expect((await call(placeUrl)).json.name).toBe('柳泉新村');
    expect((await call(`${placeUrl}/history`)).json.items).toMatchObject([
      { batch: { actor: '乙' }, evidence: [{ source: 'https://one.example/' }] },
    ]);
    expect((await call('/api/decisions/undo', {})).status).toBe(404);
    expect((await job('/api/jobs/undo', { batchId: batch.batchId })).error.code).toBe('conflict');
    expect((await call('/api/decisions/undo', { reviewer: '乙' })).status).toBe(200);
    expect((await call(placeUrl)).status).toBe(404);
  });

  it('is refused if the candidate has changed or was decided meanwhile', async () => {
    const { workspace, ids, named, decide } = await withQueue();
    const seen = await named('石坝');
    say(workspace, 'https://two.example/', coordinate('石坝村', at(ids.西林县), 99.52, 35.02));
    const stale = await decide(seen, { action: 'accept' });
    expect([stale.status, stale.json.error.message]).toEqual([409, expect.stringMatching(/changed since you saw it/)]);
    const current = await named('石坝');
    expect((await decide(current, { action: 'reject', reason: 'duplicate' }, '乙')).status).toBe(200);
    expect((await decide(current, { action: 'accept' })).json.error.message).toMatch(/already rejected by 乙/);
  });

  it('waits for another writer without holding up other requests', async () => {
    const { workspace, named, decide } = await withQueue();
    const candidate = await named('柳泉');
    const writer = openDatabase(workspace.db.path);
    onTestFinished(() => writer.close());
    writer.connection.exec('BEGIN IMMEDIATE');
    const decided = decide(candidate, { action: 'accept' });
    await setTimeout(100);
    expect((await named('柳泉')).status).toBe('pending');
    writer.connection.exec('COMMIT');
    expect((await decided).status).toBe(200);
  });
});

describe('the report of a period', () => {
  it('has the changes in force, with their evidence', async () => {
    const { call, ids, named, decide } = await withQueue();
    await decide(await named('柳泉'), { action: 'accept' });
    await decide(await named('石坝'), { action: 'accept' });
    await call('/api/decisions/undo', {});
    const entries = async (query) =>
      (await call(`/api/changes?${query}`)).json.items.filter(({ batch }) => batch.kind === 'decision');
    expect(await entries('from=2000-01-01&to=2999-01-01')).toMatchObject([
      {
        name: '柳泉村',
        parents: ['甲省', '东林县'],
        changes: [{ field: 'place' }],
        evidence: [{ sentence: '柳泉村' }],
      },
    ]);
    expect(await entries(`from=2000-01-01&to=2999-01-01&withinId=${ids.乙省}`)).toEqual([]);
    expect(await entries('from=2000-01-01&to=2000-02-01')).toEqual([]);
  });
});

describe('the OpenAPI document', () => {
  it('is complete in itself, and each of its plain reads answers', async () => {
    const { call } = await withQueue();
    const { json: document } = await call('/openapi.json');
    expect(document.openapi).toBe('3.1.0');
    const references = [...JSON.stringify(document).matchAll(/"#\/components\/schemas\/(\w+)"/g)].map(
      ([, name]) => name,
    );
    expect(references).toContain('CandidateDetail');
    expect(references.filter((name) => !(name in document.components.schemas))).toEqual([]);
    const reads = Object.keys(document.paths).filter(
      (path) => document.paths[path].get && !document.paths[path].get.parameters?.some(({ required }) => required),
    );
    expect(reads).toContain('/api/candidates');
    for (const path of reads) expect([path, (await call(path)).status]).toEqual([path, 200]);
  });
});
