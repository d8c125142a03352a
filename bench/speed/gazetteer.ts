import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../../dist/domain/package-files.js';
import { pick, type Random, seededRandom } from '../../dist/domain/random.js';
import { openWorkspace, type Workspace } from '../../dist/gazetteer/workspace.js';
import type { Measurement } from '../main.js';
import { cpuSeconds, percentile, printFigure } from '../timing.js';

const CHARACTERS = [
  ...'张王李刘陈杨黄赵周吴东西南北中上下大小新老高长青白红金石山水河湖沙田林花柳松梅竹龙马牛羊安平兴和永福泉井桥坝湾沟岭坪塘营堡',
];
const ENDINGS = ['村', '村', '村', '庄', '小区', '路', '小学', '宾馆', '桥', '水库', '山', '寺'];
const LOOKUPS = 5_000;
const COMMAND_RUNS = 15;
/** Makes the command print what it used, as it ends. */
const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

/** `--rows=N` (default: a million) generated places, in the starter's counties. */
const measure: Measurement = async (_, flags) => {
  const rows = Number(flags.find((flag) => flag.startsWith('--rows='))?.slice('--rows='.length) ?? 1_000_000);
  const folder = mkdtempSync(join(tmpdir(), 'toposcout-bench-'));
  const [db, table] = [join(folder, 'bench.sqlite'), join(folder, 'places.csv')];
  try {
    printFigure(
      'filling the starter data',
      await cpuSeconds(async () => (await openWorkspace({ db })).db.close()),
      'CPU s',
    );
    const workspace = await openWorkspace({ db });
    const samples = writeTable(workspace, table, rows, seededRandom(1));
    for (const label of ['import', 'second import']) {
      const { seconds, cpu, megabytes, stdout } = runCommand('--db', db, '--json', 'import', table, '--datum', 'wgs84');
      const { created, updated, unchanged } = JSON.parse(stdout);
      console.log(`${label}: ${created} created, ${updated} updated, ${unchanged} unchanged`);
      printFigure(`${label}, by the clock`, rows / seconds, 'rows/s');
      printFigure(`${label}, by CPU time`, rows / cpu, 'rows/s');
      printFigure(`${label}, peak memory`, megabytes, 'MB');
    }
    printFigure('database', statSync(db).size / 1e6, 'MB');

    const { gazetteer } = workspace;
    const lookups: Record<string, (sample: Sample) => unknown> = {
      'by name': ({ name }) => gazetteer.lookup({ name }),
      'by prefix': ({ name }) => gazetteer.lookup({ name: name.slice(0, 2), prefix: true }),
      'within 5 km of a point': (centre) => gazetteer.lookup({ near: { centre, radiusMetres: 5_000 } }),
    };
    for (const [label, lookup] of Object.entries(lookups)) {
      const [clock, cpu]: number[][] = [[], []];
      for (const sample of samples)
        cpu.push(1_000 * (await cpuSeconds(() => clock.push(millisOf(() => lookup(sample))))));
      printFigure(`lookup ${label}, median by the clock`, percentile(clock, 0.5), 'ms');
      printFigure(`lookup ${label}, p99 by the clock`, percentile(clock, 0.99), 'ms');
      printFigure(`lookup ${label}, p99 by CPU time`, percentile(cpu, 0.99), 'ms');
    }
    workspace.db.close();

    const pairs = samples.slice(0, COMMAND_RUNS).map(({ name }) => ({
      bare: millisOf(() => spawnSync(process.execPath, ['-e', '0'])),
      lookup: millisOf(() =>
        spawnSync(process.execPath, [packageFile('dist/cli/main.js'), '--db', db, 'lookup', name]),
      ),
    }));
    const [bare, lookup] = (['bare', 'lookup'] as const).map((key) =>
      percentile(
        pairs.map((pair) => pair[key]),
        0.5,
      ),
    );
    printFigure('node -e 0, median', bare, 'ms');
    printFigure('the lookup command, median', lookup, 'ms');
    printFigure('the lookup command against node -e 0', lookup / bare, '×');
    printFigure('undoing the import', runCommand('--db', db, 'undo').cpu, 'CPU s');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
};
export default measure;

interface Sample {
  name: string;
  lon: number;
  lat: number;
}

/** In no order, with an id, a code, an own column, many namesakes, and an alias for one in five. Gives some rows. */
function writeTable({ db }: Workspace, path: string, rows: number, random: Random): Sample[] {
  const counties = db
    .sql<Sample & { code: string }>("SELECT * FROM places WHERE level = 'county' AND lon IS NOT NULL")
    .all();
  const newName = (): string =>
    Array.from(
      { length: random() < 0.5 ? 2 : 3 },
      () => CHARACTERS[Math.floor(random() ** 1.5 * CHARACTERS.length)],
    ).join('') + pick(ENDINGS, random);
  const samples: Sample[] = [];
  let lines = ['编号,名称,别名,行政区划代码,经度,纬度,人口'];
  for (let row = 1; row <= rows; row++) {
    const county = pick(counties, random);
    const [name, lon, lat] = [newName(), county.lon + (random() - 0.5) * 0.4, county.lat + (random() - 0.5) * 0.4];
    if (row % Math.ceil(rows / LOOKUPS) === 0) samples.push({ name, lon, lat });
    const alias = random() < 0.2 ? newName() : '';
    lines.push(
      [
        `P${row}`,
        name,
        alias,
        county.code.slice(0, 6),
        lon.toFixed(6),
        lat.toFixed(6),
        Math.floor(random() * 5_000),
      ].join(),
    );
    if (lines.length < 10_000 && row < rows) continue;
    appendFileSync(path, `${lines.join('\n')}\n`);
    lines = [];
  }
  return samples;
}

function runCommand(...words: string[]): { seconds: number; cpu: number; megabytes: number; stdout: string } {
  const started = performance.now();
  const command = ['--import', REPORT_USAGE, packageFile('dist/cli/main.js'), ...words];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.slice(stderr.lastIndexOf('{')));
  const seconds = (performance.now() - started) / 1_000;
  return { seconds, cpu: (usage.userCPUTime + usage.systemCPUTime) / 1e6, megabytes: usage.maxRSS / 1_024, stdout };
}

function millisOf(job: () => unknown): number {
  const started = performance.now();
  job();
  return performance.now() - started;
}
