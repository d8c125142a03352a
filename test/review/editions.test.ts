import { expect, test } from 'vitest';
import { pruneArchive } from '../../src/archive/prune.js';
import { archivedPage } from '../../src/archive/store.js';
import { createRuleReader } from '../../src/extract/rule-reader.js';
import { readPage } from '../../src/page/read.js';
import { decide } from '../../src/review/decide.js';
import { replaceClaims } from '../../src/review/replace-claims.js';
import { settleCandidates } from '../../src/review/settle.js';
import { teachRule } from '../../src/rules/teach.js';
import { archive, codeList, fetchedOf, marksOf, QIXIA } from '../support/rules.js';
import { workspaceWith } from '../support/workspace.js';

const [A, B, C, D] = ['320113006201 甲村', '320113006202 乙村', '320113006203 丙村', '320113006204 丁村'];

async function editions() {
  const workspace = await workspaceWith(QIXIA);
  const { db, gazetteer } = workspace;
  teachRule(db, 'codes', [
    { page: fetchedOf('file:///s.html', codeList(2018, [A, B])), marks: marksOf('name=甲村', 'code=320113006201') },
  ]);
  const reader = createRuleReader(db, gazetteer);
  let count = 0;
  const add = (year: number, rows: string[]) => {
    const contentId = archive(db, `file:///saved/${++count}.html`, codeList(year, rows));
    replaceClaims(db, gazetteer, contentId, null, reader.read(readPage(archivedPage(db, contentId))).claims);
    settleCandidates(workspace);
    return contentId;
  };
  const queue = (condition: string) =>
    db
      .sql(
        `SELECT kind || ' ' || name || coalesce(' ' || value, '') FROM candidates WHERE status = 'pending' AND set_aside IS NULL AND ${condition} ORDER BY name`,
      )
      .pluck()
      .all();
  return { workspace, add, changes: () => queue("kind != 'new'"), places: () => queue("kind = 'new'") };
}

test.each([[[0, 1]], [[1, 0]]])('a renaming and an abolition are proposed, read in the order %s', async (order) => {
  const { add, changes, places } = await editions();
  const lists = [() => add(2018, [A, B, C, D]), () => add(2019, [A, '320113006202 新乙村', D])];
  for (const at of order) lists[at]();
  expect(changes()).toEqual(['abolish 丙村', 'rename 乙村 新乙村']);
  expect(places()).toEqual(['new 丁村', 'new 新乙村', 'new 甲村']);
});

test('a new code for the same village is no abolition', async () => {
  const { add, changes } = await editions();
  add(2018, [A, B, C, D]);
  add(2019, [A, D, '320113006001 乙社区', '320113006209 丙村']);
  expect(changes()).toEqual(['rename 乙村 乙社区']);
});

test('an abolition is withdrawn when the rest of the edition shows the village elsewhere', async () => {
  const { add, changes } = await editions();
  add(2018, [A, B, C, D]);
  add(2019, [A, B]);
  expect(changes()).toEqual(['abolish 丁村', 'abolish 丙村']);
  add(2019, [C]);
  add(2019, ['320113010201 丁村']);
  expect(changes()).toEqual(['transfer 丁村 西岗街道']);
});

test('a rejected change stays rejected when more of the county is read', async () => {
  const { workspace, add, changes } = await editions();
  add(2018, [A, B]);
  add(2019, [A]);
  const id = workspace.db.sql("SELECT id FROM candidates WHERE kind = 'abolish'").pluck().get();
  decide(workspace, [{ id, action: 'reject' }]);
  add(2019, ['320113010201 戊村']);
  expect(changes()).toEqual([]);
});

test('a list that is missing or mostly unread in the later edition proposes nothing', async () => {
  const { add, changes } = await editions();
  add(2018, [A, B, C, D]);
  add(2018, ['320113010201 戊村']);
  add(2019, [A]);
  expect(changes()).toEqual([]);
});

test('pruning keeps the pages behind accepted, rejected and pending candidates', async () => {
  const { workspace, add } = await editions();
  const { db } = workspace;
  const [accepted, rejected, pending] = [A, B, C].map((row) => add(2018, [row]));
  const idOf = (name: string) => db.sql('SELECT id FROM candidates WHERE name = ?').pluck().get(name);
  decide(workspace, [
    { id: idOf('甲村'), action: 'accept' },
    { id: idOf('乙村'), action: 'reject' },
  ]);
  // A new reading may drop the claim, and leave only the decision's copy.
  replaceClaims(db, workspace.gazetteer, accepted, null, []);
  expect(pruneArchive(db, {})).toMatchObject({ pruned: 0, kept: 3 });
  expect([accepted, rejected, pending].map((id) => archivedPage(db, id) !== null)).toEqual([true, true, true]);
});
