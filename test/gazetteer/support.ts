import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { importFile } from '../../src/gazetteer/import/import-file.js';
import { type TestPlace, workspaceWith } from '../support/workspace.js';

export const DIVISIONS: TestPlace[] = [
  { name: '甘肃省', level: 'province', code: '620000000000', at: [103.83, 36.06] },
  { name: '酒泉市', level: 'prefecture', code: '620900000000', parent: '甘肃省', at: [98.49, 39.73] },
  { name: '敦煌市', level: 'county', code: '620982000000', parent: '酒泉市', at: [94.66, 40.14] },
  { name: '瓜州县', level: 'county', code: '620922000000', parent: '酒泉市', at: [95.78, 40.52] },
  { name: '七里镇', level: 'township', code: '620982100000', parent: '敦煌市', at: [94.61, 40.12] },
];

/** A small gazetteer, with ways to import into it and to read all of it. */
export async function office(places = DIVISIONS) {
  const workspace = await workspaceWith(places);
  const write = (name, content) => {
    writeFileSync(join(workspace.folder, name), content);
    return join(workspace.folder, name);
  };
  const all = () => workspace.gazetteer.lookup({ limit: 10_000 }).matches;
  return {
    ...workspace,
    write,
    all,
    added: () => all().slice(places.length),
    named: (name) => workspace.gazetteer.lookup({ name }).matches,
    bring: (content, options = {}, name = 'places.csv') =>
      importFile(workspace, write(name, content), { datum: 'wgs84', ...options }),
  };
}
