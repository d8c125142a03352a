import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { type ZodType, z } from 'zod';
import { ToposcoutError } from '../domain/errors.js';
import { BUCKET_BITS } from './features/bags.js';
import { MAX_ROWS, Vocabulary } from './features/vocabulary.js';
import type { Parameters } from './network/training.js';

type ModelKind = 'filter' | 'reader';

/** Covers the features and their hashes as well as the layout. */
const FORMAT_VERSION = 1;
const MAX_UNPACKED_BYTES = 32 * 2 ** 20;
const MAX_WEIGHT = 1e4;

const OPENING = z.object({ format: z.enum(['toposcout-filter', 'toposcout-reader']), version: z.int().positive() });
const SIZES = z.object({ rows: z.int().min(0).max(MAX_ROWS) });

export interface Model<Header, Network extends Parameters> {
  /** What the network's outputs mean. */
  header: Header;
  vocabulary: Vocabulary;
  network: Network;
}

/** Gzip of one line of JSON, then the buckets as 32-bit integers, then the embeddings and weights as 32-bit floats. */
export function encodeModel(kind: ModelKind, { header, vocabulary, network }: Model<object, Parameters>): Buffer {
  const opening = { format: `toposcout-${kind}`, version: FORMAT_VERSION, rows: vocabulary.buckets.length, ...header };
  const arrays = [vocabulary.buckets, ...arraysOf(network).map((values) => new Float32Array(values))];
  const parts = [Buffer.from(`${JSON.stringify(opening)}\n`), ...arrays.map(({ buffer }) => new Uint8Array(buffer))];
  return gzipSync(Buffer.concat(parts), { level: 1 });
}

/** Differs between any two models, so that claims can tell which one read their page. */
export function versionOf(bytes: Uint8Array): string {
  return `${FORMAT_VERSION}-${createHash('sha256').update(bytes).digest('hex').slice(0, 8)}`;
}

export interface ModelSpec<Header, Network extends Parameters> {
  kind: ModelKind;
  header: ZodType<Header>;
  /** A network of the right shape, for the stored numbers to fill. */
  blank(header: Header, rows: number): Network;
}

export function readModel<Header, Network extends Parameters>(
  path: string,
  spec: ModelSpec<Header, Network>,
): Model<Header, Network> & { version: string } {
  const packed = readFileSync(path);
  const refusal = (cause: string): Error => new ToposcoutError('invalid', `${path} ${cause}`);
  const advice = `Make one with "toposcout train ${spec.kind}".`;
  const damaged = refusal(`is not a page ${spec.kind}, or is damaged. ${advice}`);
  let bytes: Buffer;
  let json: unknown;
  try {
    bytes = gunzipSync(packed, { maxOutputLength: MAX_UNPACKED_BYTES });
    json = JSON.parse(bytes.toString('utf8', 0, bytes.indexOf('\n')));
  } catch {
    throw damaged;
  }
  const opening = OPENING.safeParse(json).data;
  if (opening === undefined) throw damaged;
  if (opening.format !== `toposcout-${spec.kind}`) {
    throw refusal(`is a ${opening.format.replace('toposcout-', 'page ')}, not a page ${spec.kind}. ${advice}`);
  }
  if (opening.version > FORMAT_VERSION) throw refusal('was made by a newer toposcout. Upgrade, or train it again.');
  const rows = SIZES.safeParse(json).data?.rows;
  const header = spec.header.safeParse(json).data;
  if (rows === undefined || header === undefined) throw damaged;

  const network = spec.blank(header, rows);
  const arrays = arraysOf(network);
  // A copy, as typed arrays must start at a multiple of four bytes.
  const { buffer } = new Uint8Array(bytes.subarray(bytes.indexOf('\n') + 1));
  if (buffer.byteLength !== 4 * arrays.reduce((sum, { length }) => sum + length, rows)) throw damaged;
  const buckets = new Int32Array(buffer.slice(0, 4 * rows));
  const numbers = new Float32Array(buffer, 4 * rows);
  if (buckets.some((bucket) => bucket >>> BUCKET_BITS !== 0)) throw damaged;
  for (let at = 0; at < numbers.length; at++) if (!(Math.abs(numbers[at]) < MAX_WEIGHT)) throw damaged;
  let start = 0;
  for (const values of arrays) {
    values.set(numbers.subarray(start, start + values.length));
    start += values.length;
  }
  return { header, vocabulary: new Vocabulary(buckets), network, version: versionOf(packed) };
}

function arraysOf({ embeddings, weights }: Parameters): (Float32Array | Float64Array)[] {
  return [embeddings.values, ...Object.values(weights).map(({ values }) => values)];
}
