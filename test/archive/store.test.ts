import { expect, test } from 'vitest';
import { archivePage, markGone, packPage } from '../../src/archive/store.js';
import { openDatabase } from '../../src/db/database.js';

test.each([
  ['in order', ['2020 old', '2024 new'], 'new'],
  ['an old copy after a newer one', ['2024 new', '2020 old'], 'new'],
  ['an old copy that is read again', ['2020 old', '2024 new', '2020 old'], 'new'],
  ['an old copy of a page that has gone since', ['2020 old', '2024 gone', '2022 old', '2023 new'], null],
  ['a page that comes back', ['2020 old', '2024 gone', '2025 old'], 'old'],
  ['a page that changes back', ['2020 old', '2024 new', '2025 old'], 'old'],
])('a URL serves only its latest content: %s', (_, copies, current) => {
  const db = openDatabase(':memory:');
  for (const [year, title] of copies.map((copy) => copy.split(' '))) {
    const page = { url: 'http://example.cn/', body: Buffer.from(title), contentType: 'text/plain' };
    const fetchedAt = `${year}-01-01T00:00:00.000Z`;
    if (title === 'gone') markGone(db, page.url, fetchedAt);
    else archivePage(db, packPage({ ...page, fetchedAt }, title, null));
  }
  const served = db.sql('SELECT title FROM captures JOIN contents ON id = content_id WHERE gone_at IS NULL');
  expect(served.pluck().all()).toEqual(current === null ? [] : [current]);
});
