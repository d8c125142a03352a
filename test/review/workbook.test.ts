import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { claimRows } from '../../src/review/claim-rows.js';
import { decide } from '../../src/review/decide.js';
import { readWorkbook, writeWorkbook } from '../../src/review/workbook.js';
import { at, coordinate, eastOf, mention, queue, reviewWorkspace, say } from '../support/claims.js';

async function exported(name: string) {
  const w = await reviewWorkspace();
  say(
    w,
    'http://a.example/',
    coordinate('青溪村', at(w.ids.东林县), 100.5, 35.01),
    mention('=错字村'),
    mention('待定村'),
  );
  const path = join(w.folder, name);
  expect(await writeWorkbook(w, path)).toBe(3);
  return { w, path };
}

test('an xlsx workbook that nobody has filled in holds no decision', async () => {
  const { w, path } = await exported('待审.xlsx');
  expect(await readWorkbook(w, path)).toEqual([]);
});

test('decisions and corrections come back, also as GBK under a title, and only once', async () => {
  const { w, path } = await exported('待审.csv');
  const text = readFileSync(path, 'utf8').slice(1);
  expect(text).toContain("'=错字村");
  const filled = text
    .replace(/^(\d+),(.*)青溪村,(.*)100\.5,/m, '$1,接受$2青溪村,$3100.52,')
    .replace(/^(\d+),(?=.*错字村)/m, '$1,Reject');
  writeFileSync(path, iconv.encode(`审核表\r\n\r\n${filled}`, 'gbk'));
  decide(w, await readWorkbook(w, path));
  expect(w.gazetteer.lookup({ name: '青溪村' }).matches).toMatchObject([{ location: { lon: 100.52, lat: 35.01 } }]);
  expect(queue(w).map(({ name }) => name)).toEqual(['待定村']);
  expect(await readWorkbook(w, path)).toEqual([]);
});

test('a bad decision, or a candidate that has changed since, is named by its line', async () => {
  const { w, path } = await exported('待审.csv');
  const text = readFileSync(path, 'utf8');
  writeFileSync(path, text.replace(/^(\d+),/m, '$1,也许'));
  await expect(readWorkbook(w, path)).rejects.toThrow(/line 2: "也许" is no decision/);
  writeFileSync(path, text.replace(/^(\d+),/m, '$1,接受'));
  say(w, 'http://b.example/', mention('青溪村'));
  await expect(readWorkbook(w, path)).rejects.toThrow(/line 2: 青溪村 has changed/);
});

test('claims are exported flat, with their evidence', async () => {
  const w = await reviewWorkspace();
  say(
    w,
    'http://a.example/',
    mention('青溪村'),
    eastOf('青溪村', at(null), '东林县', at(w.ids.甲省, w.ids.东林县), 3000),
  );
  expect([...claimRows(w.db, { kind: 'relation' })]).toMatchObject([
    {
      place: '青溪村',
      referenceId: w.ids.东林县,
      direction: 'E',
      metres: 3000,
      evidence: '青溪村在东林县以东',
      url: 'http://a.example/',
      lon: null,
    },
  ]);
});
