import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { packageFile } from '../../domain/package-files.js';

export interface GdalJob {
  /** Holds the inputs, and receives the outputs. */
  folder: string;
  conversions: {
    input: string;
    openOptions?: string[];
    /** As for `ogr2ogr`. */
    options: string[];
    /** Without its extension. */
    output: string;
    /** Write each layer to a file of its own. */
    byLayer?: boolean;
  }[];
}

export interface GdalLayer {
  name: string;
  input: string;
  output: string;
}

/**
 * Converts files in a process of its own: gdal3.js sets globals, never gives its memory back, and finds its data only
 * relative to the working folder. Gives the layers written `byLayer`.
 */
export async function runGdal(job: GdalJob, signal?: AbortSignal): Promise<GdalLayer[]> {
  const cwd = dirname(createRequire(import.meta.url).resolve('gdal3.js/dist/package/gdal3.node.js'));
  const program = packageFile('dist/gazetteer/gdal/process.js');
  const child = spawn(process.execPath, [program], { cwd, signal, stdio: ['pipe', 'pipe', 'ignore'] });
  const failed = new Promise<never>((_, reject) => child.on('error', reject));
  child.stdin.on('error', () => {}).end(JSON.stringify(job));
  const reply = await Promise.race([text(child.stdout), failed]);
  const { layers, failure } = JSON.parse(reply || '{"failure": "GDAL stopped without a reply"}');
  if (failure !== undefined) throw new Error(String(failure).replaceAll('/output/', ''));
  return layers;
}
