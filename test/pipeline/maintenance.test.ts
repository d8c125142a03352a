import { expect, test } from 'vitest';
import { planMaintenance, runMaintenance } from '../../src/pipeline/maintenance.js';
import { listRuns, runReport } from '../../src/pipeline/reports.js';
import { onSchedule, parseSchedule } from '../../src/pipeline/schedule.js';
import { decide } from '../../src/review/decide.js';
import { TermChooser } from '../../src/seeds/terms.js';
import { queue, reviewWorkspace } from '../support/claims.js';
import { html, json, LOOPBACK, reply, serve } from '../support/site.js';

async function setUp(settings = {}) {
  const asked: string[] = [];
  const site = await serve({ '/a': html('东林县', '青溪村位于东林县以东5公里。'), '/b': html('天气', '明天有雨。') });
  site.routes['/search'] = (request, ...rest) => {
    const { searchParams } = new URL(request.url ?? '', site.origin);
    const isFirst = searchParams.get('pageno') === '1';
    if (isFirst) asked.push(searchParams.get('q') ?? '');
    json({
      results: isFirst ? ['/a', '/b'].map((path) => ({ url: site.origin + path, title: '' })) : [],
      unresponsive_engines: [],
    })(request, ...rest);
  };
  const places = [
    { name: '白云观', parent: '东林县' },
    { name: '机要站', parent: '东林县', internal: true },
  ];
  const w = await reviewWorkspace(places, { ...LOOPBACK, searxngUrl: site.origin, maxQueries: 2, ...settings });
  return { w, site, asked };
}

test('a dry run lists unlocated places first, with their county, and sends nothing', async () => {
  const { w, site } = await setUp({ maxQueries: 30 });
  const { queries, paidCalls } = planMaintenance(w, { withinId: w.ids.东林县 });
  expect(queries.slice(0, 2)).toMatchObject([
    { query: '东林县 白云观', reason: 'no-location' },
    { placeId: w.ids.东林县, reason: 'never-asked' },
  ]);
  expect(queries.map(({ query }) => query).join()).not.toMatch(/机要站|西林县/);
  expect(new Set(queries.map(({ query }) => query)).size).toBe(queries.length);
  expect([paidCalls, site.requests.length, listRuns(w).total]).toEqual([0, 0, 0]);
});

test('runs go on where the last stopped, accepted places become seeds, and each is reported', async () => {
  const { w, asked } = await setUp({ territory: ['甲省'] });
  const first = await runMaintenance(w);
  expect(first).toMatchObject({ queries: 2, isComplete: true, newCandidates: 1 });
  expect(runReport(w, first.run)).toMatchObject({
    status: 'finished',
    crawls: expect.arrayContaining([expect.objectContaining({ label: '东林县', found: 1 })]),
    sites: [{ site: '127.0.0.1', found: 1 }],
    best: [{ name: '青溪村' }],
  });
  decide(w, [{ id: queue(w)[0].id, action: 'accept' }]);
  await runMaintenance(w);
  expect(asked.slice(2)).toEqual([expect.stringContaining('青溪村'), expect.stringContaining('西林县')]);
});

test('the page budget ends a run, and what it did not reach is asked next time', async () => {
  const { w, asked } = await setUp({ maxRunPages: 2 });
  expect(await runMaintenance(w)).toMatchObject({ queries: 1, pages: { fetched: 2 }, isComplete: true });
  expect(asked).toEqual(['东林县 白云观']);
  expect(planMaintenance(w).queries[0].placeId).toBe(w.ids.东林县);
});

test('the time budget ends a run that a page holds up', async () => {
  const { w, site } = await setUp({ maxMinutes: 0.01, timeout: 3600 });
  site.routes['/a'] = () => {};
  expect(await runMaintenance(w)).toMatchObject({ queries: 0, isComplete: true });
});

test('an outage fails the run, and the same call resumes it', async () => {
  const { w, site } = await setUp();
  const search = site.routes['/search'];
  site.routes['/search'] = reply(403);
  await expect(runMaintenance(w)).rejects.toMatchObject({ code: 'unavailable' });
  expect(runReport(w, 1).attention).toMatchObject([{ kind: 'unfinished' }]);
  site.routes['/search'] = search;
  expect(await runMaintenance(w)).toMatchObject({ run: 1, queries: 2 });
});

test('terms that yield are chosen more often', async () => {
  const { w } = await setUp();
  w.db.sql("INSERT INTO runs (kind, label, status, started_at) VALUES ('maintenance', '', 'finished', '')").run();
  for (const term of new TermChooser(w.db, null).terms) {
    for (let n = 0; n < 5; n++)
      w.db.sql("INSERT INTO asks VALUES (NULL, 1, 1, ?, '2026', ?)").run(term, term === '毗邻' ? 6 : 0);
  }
  const chooser = new TermChooser(w.db, null);
  expect([chooser.choose([]), chooser.choose([])]).toEqual(['毗邻', '毗邻']);
  expect(chooser.choose(['毗邻'])).not.toBe('毗邻');
});

test('a schedule keeps its time zone, and names what is wrong with it', () => {
  const nextAfter = parseSchedule({ cron: '0 2 * * *', timeZone: 'Asia/Shanghai' });
  expect(nextAfter(new Date('2026-01-01T00:00:00Z')).toISOString()).toBe('2026-01-01T18:00:00.000Z');
  expect(() => parseSchedule({ cron: '0 25 * * *', timeZone: null })).toThrow(/not a usable cron expression/);
  expect(() => parseSchedule({ cron: '0 2 * * *', timeZone: 'Asia/Nowhere' })).toThrow(/not a time zone/);
});

test('scheduled jobs never overlap', async () => {
  const stopper = new AbortController();
  const events: string[] = [];
  const job = async () => {
    events.push('start');
    await new Promise((resolve) => setTimeout(resolve, 30));
    if (events.push('end') === 4) stopper.abort();
  };
  await onSchedule(
    (after) => new Date(after.getTime() + 2),
    job,
    stopper.signal,
    () => {},
  );
  expect(events).toEqual(['start', 'end', 'start', 'end']);
});
