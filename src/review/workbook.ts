import { hash } from 'node:crypto';
import { basename, extname } from 'node:path';
import type { Candidate, CandidateEdits, DecisionRequest } from '../domain/candidate.js';
import { messageOf, ToposcoutError } from '../domain/errors.js';
import { PLACE_TYPE_LABELS } from '../domain/place.js';
import { readTable } from '../gazetteer/tables/read-table.js';
import { csvChunks, type TableCell, writeWhole, xlsxBytes } from '../gazetteer/tables/write-table.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { PLACE_TYPE_CHOICES, placeTypeNamed } from '../settings/place-types.js';
import { parseDegrees } from '../spatial/coordinates/degrees.js';
import { nameKey } from '../text/fold.js';
import { candidateIds, type QueueFilter, readCandidate } from './queue.js';

/** Each header is its Chinese word, a space, and its key. */
const COLUMNS = {
  id: '编号',
  decision: '决定',
  note: '备注',
  kind: '变更',
  name: '名称',
  value: '新名或别名',
  type: '类别',
  parents: '所在',
  lon: '经度',
  lat: '纬度',
  radius: '误差米',
  confidence: '置信度',
  sites: '来源数',
  evidence: '原文',
  url: '网址',
  revision: '版次',
} as const;
type Column = keyof typeof COLUMNS;

const ACTION_WORDS = {
  accept: ['accept', 'yes', 'y', '接受', '采纳', '通过', '同意', '是', '√'],
  reject: ['reject', 'no', 'n', '拒绝', '驳回', '不通过', '不同意', '否', '×'],
  defer: ['defer', '暂缓', '待定', '待核实'],
} as const;

/** A spreadsheet may round what it shows; less than this is no correction. */
const SAME_DEGREES = 1e-4;

/** Writes candidates to an xlsx or CSV file with an empty decision column. Gives how many. */
export async function writeWorkbook(workspace: Workspace, path: string, filter: QueueFilter = {}): Promise<number> {
  const extension = extname(path).toLowerCase();
  if (extension !== '.xlsx' && extension !== '.csv')
    throw new ToposcoutError('invalid', 'Give a file name that ends in .xlsx or .csv.');
  const ids = candidateIds(workspace, filter);
  const headers = Object.entries(COLUMNS).map(([key, word]) => `${word} ${key}`);
  function* rows(): Generator<TableCell[]> {
    for (const id of ids) yield Object.values(cellsOf(readCandidate(workspace, id, 1), stampOf(workspace, id)));
  }
  await writeWhole(
    path,
    extension === '.csv' ? csvChunks(headers, rows()) : [await xlsxBytes('候选 candidates', headers, rows())],
  );
  return ids.length;
}

/** The revision, and what the candidate is about, as ids are only unique within one database. */
function stampOf({ db }: Workspace, id: number): string {
  const [revision, topic] =
    db.sql<[number, string]>('SELECT revision, topic FROM candidates WHERE id = ?').raw().get(id) ?? [];
  return `r${revision}-${hash('md5', String(topic)).slice(0, 6)}`;
}

function cellsOf(
  { id, kind, name, value, type, parents, location, confidence, sites, claims, proposed }: Candidate,
  revision: string,
): Record<Column, TableCell> {
  const [lon, lat] = [location?.lon, location?.lat].map((degrees) =>
    degrees === undefined ? null : Number(degrees.toFixed(6)),
  );
  return {
    id,
    decision: null,
    note: null,
    kind: proposed ? `${kind}（拟，尚未生效）` : kind,
    name,
    value,
    type: type && PLACE_TYPE_LABELS[type],
    parents: parents.join(''),
    lon,
    lat,
    radius: location && Math.round(location.radiusMetres),
    confidence,
    sites,
    evidence: claims[0]?.evidence.sentence ?? null,
    url: claims[0]?.url ?? null,
    revision,
  };
}

/** The decisions that a returned workbook holds. Rows left blank, or decided so already, give none. */
export async function readWorkbook(workspace: Workspace, path: string, encoding?: string): Promise<DecisionRequest[]> {
  const columnOf = (header: string): Column | undefined =>
    (Object.keys(COLUMNS) as Column[]).find((key) => [key, COLUMNS[key], COLUMNS[key] + key].includes(nameKey(header)));
  const { headers, rows } = await readTable(path, { encoding, headerScore: (cells) => cells.filter(columnOf).length });
  const columns = headers.map(columnOf);
  if (!columns.includes('id') || !columns.includes('decision')) {
    throw new ToposcoutError(
      'invalid',
      `${basename(path)} lacks the 编号 id and 决定 decision columns. Make one with: toposcout review export`,
    );
  }
  const requests: DecisionRequest[] = [];
  for await (const { line, cells } of rows) {
    try {
      const request = requestOf(workspace, Object.fromEntries(columns.map((column, at) => [column, cells[at] ?? ''])));
      if (request !== null) requests.push(request);
    } catch (error) {
      if (!(error instanceof ToposcoutError)) throw error;
      throw new ToposcoutError(error.code, `${basename(path)} line ${line}: ${messageOf(error)} Nothing was decided.`);
    }
  }
  return requests;
}

type Row = Partial<Record<Column, string>>;

function requestOf(workspace: Workspace, row: Row): DecisionRequest | null {
  if (!row.decision) return null;
  const word = nameKey(row.decision);
  const action = (['accept', 'reject', 'defer'] as const).find((each) =>
    ACTION_WORDS[each].some((known) => known === word),
  );
  if (action === undefined)
    throw new ToposcoutError(
      'invalid',
      `"${row.decision}" is no decision. Write 采纳, 驳回 or 暂缓 (accept, reject, defer).`,
    );
  const candidate = readCandidate(workspace, wholeNumber(row.id, 'id'), 1);
  const [revision, identity] = stampOf(workspace, candidate.id).split('-');
  const stamp = row.revision ? nameKey(row.revision).split('-') : [revision, identity];
  if (stamp[1] !== identity)
    throw new ToposcoutError(
      'conflict',
      `Candidate ${candidate.id} is another place here. Give the --db that the workbook came from.`,
    );
  if (candidate.status === { accept: 'accepted', reject: 'rejected', defer: 'deferred' }[action]) return null;
  if (stamp[0] !== revision) {
    throw new ToposcoutError(
      'conflict',
      `${candidate.name} has changed since the export. Clear its decision, and review it again.`,
    );
  }
  const request = { id: candidate.id, revision: candidate.revision, note: row.note || undefined };
  return action === 'accept'
    ? { ...request, action, edits: editsOf(row, candidate, workspace) }
    : { ...request, action };
}

function wholeNumber(text: string | undefined, column: Column): number {
  const value = Number(nameKey(text ?? '').replace(/,(?=\d{3}\b)/g, '') || Number.NaN);
  if (!Number.isInteger(value))
    throw new ToposcoutError('invalid', `The ${column} "${text}" is not a whole number. Leave it as exported.`);
  return value;
}

/** The cells that the reviewer changed. */
function editsOf(
  row: Row,
  { name, value, type, parents, location }: Candidate,
  { gazetteer }: Workspace,
): CandidateEdits {
  const edits: CandidateEdits = {};
  if (/\p{Cc}/u.test(`${row.name ?? ''}${row.value ?? ''}`))
    throw new ToposcoutError('invalid', 'A name holds a line break, tab or control character. Remove it.');
  if (row.name && row.name !== name) edits.name = row.name;
  if (row.value && row.value !== value) edits.value = row.value;
  if (row.parents && nameKey(row.parents) !== nameKey(parents.join('')))
    edits.parentId = gazetteer.identify(row.parents).id;
  if (row.type) {
    const chosen = placeTypeNamed(nameKey(row.type));
    if (chosen === undefined)
      throw new ToposcoutError('invalid', `"${row.type}" is no type. Write one of ${PLACE_TYPE_CHOICES}.`);
    if (chosen !== type) edits.type = chosen;
  }
  if (row.lon === undefined || row.lat === undefined) return edits;
  if (row.lon === '' && row.lat === '') return location === null ? edits : { ...edits, location: null };
  const [lon, lat] = [parseDegrees(row.lon), parseDegrees(row.lat)];
  if (lon === null || lat === null)
    throw new ToposcoutError('invalid', `"${row.lon}", "${row.lat}" is no position. Write WGS-84 degrees.`);
  const written = row.radius ? wholeNumber(row.radius, 'radius') : undefined;
  // The radius as exported belongs to the proposed position, not to a corrected one.
  const radiusMetres = location !== null && written === Math.round(location.radiusMetres) ? undefined : written;
  const isUnmoved =
    location !== null && Math.abs(lon - location.lon) < SAME_DEGREES && Math.abs(lat - location.lat) < SAME_DEGREES;
  return isUnmoved && radiusMetres === undefined ? edits : { ...edits, location: { lon, lat, radiusMetres } };
}
