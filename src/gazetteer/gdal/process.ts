import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import type { GdalJob, GdalLayer } from './run.js';

// The program that `runGdal` starts, in the folder that holds GDAL's WebAssembly. It reads a job and prints a reply.

interface Gdal {
  open(path: string, options: string[]): Promise<{ datasets: unknown[] }>;
  getInfo(dataset: unknown): Promise<{ layers?: GdalLayer[] }>;
  ogr2ogr(dataset: unknown, options: string[], outputName: string): Promise<unknown>;
}

const { folder, conversions } = JSON.parse(await text(process.stdin)) as GdalJob;
const start = createRequire(import.meta.url)('gdal3.js/node.js') as (settings: object) => Promise<Gdal>;
const complaints: string[] = [];
try {
  const gdal = await start({
    path: '.',
    dest: folder,
    logHandler: () => {},
    errorHandler: (line: string) => complaints.push(line),
  });
  const layers: GdalLayer[] = [];
  for (const { input, openOptions = [], options, output, byLayer } of conversions) {
    const [dataset] = (await gdal.open(`/output/${input}`, openOptions)).datasets;
    if (!byLayer) await gdal.ogr2ogr(dataset, options, output);
    for (const { name } of byLayer ? ((await gdal.getInfo(dataset)).layers ?? []) : []) {
      const numbered = `${output}-${layers.length}`;
      await gdal.ogr2ogr(dataset, [...options, name], numbered);
      layers.push({ name, input, output: numbered });
    }
  }
  process.stdout.write(JSON.stringify({ layers }));
} catch (error) {
  const [first] = [error].flat() as { message?: string }[];
  process.stdout.write(JSON.stringify({ failure: first?.message || complaints[0] || 'not recognised' }));
}
