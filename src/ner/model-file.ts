import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { ToposcoutError } from '../domain/errors.js';
import { packageFile } from '../domain/package-files.js';
import { UNIT_COUNT } from './dictionary.js';
import { SLOT_COUNT } from './features.js';
import { PAIR_COUNT } from './lattice.js';
import { STORED_LABELS, type TaggerModel } from './model.js';

export const SHIPPED_MODEL = packageFile('data/models/places.model');

const FORMAT = 'toposcout-tagger';
/** Covers the features and their hashes as well as the layout. */
const FORMAT_VERSION = 1;
const HEADER_BYTES = 1024;
const BYTES_PER_NODE = 8;
const MAX_UNPACKED_BYTES = 64 * 2 ** 20;

interface Header {
  format: string;
  version: number;
  nodes: number;
  weightStep: number;
  transitions: number[];
}

/** Gzip of a JSON header padded with spaces, then the dictionary's arrays and the weights, little-endian. */
export function encodeModel({ dictionary, emissions, weightStep, transitions }: TaggerModel): Buffer {
  const { facts, units, childCounts } = dictionary;
  const header: Header = { format: FORMAT, version: FORMAT_VERSION, nodes: units.length, weightStep, transitions };
  const arrays = [facts, units, childCounts, emissions].map(
    (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
  );
  return gzipSync(Buffer.concat([Buffer.from(JSON.stringify(header).padEnd(HEADER_BYTES)), ...arrays]));
}

/** `version` is the format's and the checksum of the content, which gzip keeps in its last eight bytes. */
export function readModel(path: string): { model: TaggerModel; version: string } {
  const packed = readFileSync(path);
  const refusal = new ToposcoutError(
    'invalid',
    `${path} is not a place-name model, or is damaged. Make one with "toposcout train tagger".`,
  );
  let bytes: Buffer;
  let header: Partial<Header> | null;
  try {
    bytes = gunzipSync(packed, { maxOutputLength: MAX_UNPACKED_BYTES, chunkSize: 2 ** 24 });
    header = JSON.parse(bytes.toString('utf8', 0, HEADER_BYTES));
  } catch {
    throw refusal;
  }
  if (header?.format !== FORMAT) throw refusal;
  if (header.version !== FORMAT_VERSION) {
    throw new ToposcoutError('invalid', `${path} was made by a newer toposcout. Upgrade, or train the model again.`);
  }
  const model = modelIn(bytes, header);
  if (model === null) throw refusal;
  return { model, version: `${FORMAT_VERSION}-${packed.toString('hex', packed.length - 8, packed.length - 4)}` };
}

function modelIn(bytes: Buffer, { nodes = 0, weightStep = 0, transitions }: Partial<Header>): TaggerModel | null {
  const isScore = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) < 100;
  const weightCount = SLOT_COUNT * STORED_LABELS;
  if (!Number.isInteger(nodes) || nodes < UNIT_COUNT) return null;
  if (bytes.length !== HEADER_BYTES + nodes * BYTES_PER_NODE + weightCount) return null;
  if (!isScore(weightStep) || weightStep < 0.001) return null;
  if (!Array.isArray(transitions) || transitions.length !== PAIR_COUNT || !transitions.every(isScore)) return null;
  const { buffer } = bytes;
  const start = bytes.byteOffset + HEADER_BYTES;
  const dictionary = {
    facts: new Int32Array(buffer, start, nodes),
    units: new Uint16Array(buffer, start + 4 * nodes, nodes),
    childCounts: new Uint16Array(buffer, start + 6 * nodes, nodes),
  };
  return { dictionary, emissions: new Int8Array(buffer, start + 8 * nodes, weightCount), weightStep, transitions };
}
