import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { placeIdsIn } from '../../src/cli/places-file.js';
import { openWorkspace } from '../../src/gazetteer/workspace.js';

const folder = mkdtempSync(join(tmpdir(), 'toposcout-'));
const workspace = await openWorkspace({ db: join(folder, 'places.sqlite') });
afterAll(() => {
  workspace.db.close();
  rmSync(folder, { recursive: true });
});

function idsIn(text: string) {
  writeFileSync(join(folder, 'list.csv'), text);
  return placeIdsIn(join(folder, 'list.csv'), workspace);
}

test.each(['莫高镇\r\n\r\n阳关镇\r\n', '地名\n莫高镇\n阳关镇', '待查乡镇,\n序号,名称\n1,莫高镇\n,\n2,阳关镇\n'])(
  'reads the places of %j',
  async (text) => {
    expect(await idsIn(text)).toEqual(['莫高镇', '阳关镇'].map((name) => workspace.gazetteer.identify(name).id));
  },
);

test('refuses an empty list, and names the line of an unknown place', async () => {
  await expect(idsIn('\n')).rejects.toThrow('lists no place');
  await expect(idsIn('名称\n莫高镇\n无此地\n')).rejects.toThrow('line 3');
});
