import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../src/domain/package-files.js';
import { openToposcout } from '../src/index.js';
import { serveSampleSite } from '../src/pipeline/sample-site.js';
import { scratchFolder } from './support/scratch.js';
import { starterDatabase } from './support/workspace.js';

test('importing the package starts nothing, and gives only the public names', () => {
  const cwd = scratchFolder();
  const script = `console.log(Object.keys(await import(${JSON.stringify(pathToFileURL(packageFile('dist/index.js')))})).join())`;
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd, encoding: 'utf8' })).toBe(
    'ToposcoutError,openToposcout\n',
  );
  expect(readdirSync(cwd)).toEqual([]);
});

test('a program goes from a query to an exported record', async () => {
  const site = await serveSampleSite();
  onTestFinished(site.close);
  const folder = scratchFolder();
  const scout = await openToposcout({ db: await starterDatabase(folder), ...site.settings, threads: 1 });
  onTestFinished(scout.close);

  const { answer } = await scout.query('南京师范大学仙林宾馆+西北');
  const id = answer.around.find(({ name }) => name === '南山专家楼')?.candidateId as number;
  expect(scout.review.show(id).location).toMatchObject({ lon: 118.9075, lat: 32.1068 });
  expect(() => scout.review.decide([{ id, action: 'accept', edits: { type: 'hotel' as 'building' } }])).toThrow(
    /type: give one of sea/,
  );
  const [{ otherId }] = scout.review.decide([{ id, action: 'accept' }]).decisions;
  expect(scout.lookup('南山專家樓').items).toEqual([expect.objectContaining(scout.place(otherId as number))]);
  expect(await scout.export(join(folder, 'new.geojson'), { withoutStarter: true })).toMatchObject({
    count: 1,
  });
  expect(scout.locate('南山专家楼以东500米').location?.lon).toBeCloseTo(118.912, 2);
  expect(scout.extract('青溪村位于敦煌市以东5公里。', { format: 'text' }).relations).toContainEqual(
    expect.objectContaining({ direction: 'E', metres: 5000 }),
  );
  scout.review.undo();
  expect(scout.lookup('南山专家楼').items).toEqual([]);
});

test('a wrong setting is refused by name', async () => {
  await expect(openToposcout({ db: join(scratchFolder(), 'a.sqlite'), depth: -1 })).rejects.toMatchObject({
    code: 'invalid',
    message: expect.stringContaining('"depth"'),
  });
});

test('a missing file and an unknown format are faults that the caller can mend', async () => {
  const folder = scratchFolder();
  const scout = await openToposcout({ db: join(folder, 'a.sqlite') }, { empty: true });
  onTestFinished(scout.close);
  await expect(scout.import(join(folder, '无.csv'))).rejects.toMatchObject({
    name: 'ToposcoutError',
    code: 'not-found',
  });
  await expect(scout.export(join(folder, '地名.doc'))).rejects.toMatchObject({ code: 'invalid' });
});
