import { levelOfCode, parseDivisionCode } from '../domain/division-code.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Location, WrittenPoint } from '../domain/location.js';
import type { DivisionLevel, Place, PlaceType, WorldDate } from '../domain/place.js';
import { placeTypeOf } from '../ner/place-type.js';
import { toWgs84 } from '../spatial/datum.js';
import { GIVEN_RADIUS_METRES } from './checks.js';
import type { Editor } from './editor.js';
import { actorOf, applyBatch } from './history/batches.js';
import type { Grounds } from './history/change-log.js';
import type { Workspace } from './workspace.js';

/** What a person says of a place. What is left out stays as it is; null clears it. */
export interface PlaceEdit {
  /** With `date`, or `renamed`, the old name becomes a former one. Otherwise it was only misspelt. */
  name?: string;
  renamed?: boolean;
  standard?: boolean;
  aliases?: readonly string[];
  formerNames?: readonly string[];
  removeNames?: readonly string[];
  type?: PlaceType | null;
  /** A division's own code, which also gives its level. */
  code?: string | null;
  parentId?: number | null;
  point?: WrittenPoint | null;
  radiusMetres?: number;
  internal?: boolean;
  validFrom?: WorldDate | null;
  /** When the place was abolished. */
  validTo?: WorldDate | null;
  /** An empty text removes the column. */
  columns?: Readonly<Record<string, string>>;
  /** When the new name or parent took effect. */
  date?: WorldDate;
}

export interface EditNote {
  /** By default, the reviewer of the settings. */
  actor?: string;
  reason?: string;
  /** A URL or document that the change rests on. */
  source?: string;
}

export interface EditResult {
  batchId: number;
  placeId: number;
}

/** Refuses a second place of one name under one parent, unless `namesake` says that it is another. */
export function addPlace(
  workspace: Workspace,
  values: PlaceEdit & { name: string; namesake?: boolean },
  note: EditNote = {},
): EditResult {
  const { parentId = null, date: validFrom, namesake } = values;
  const name = values.name.trim();
  const twin = workspace.gazetteer
    .placesNamed(name)
    .find(({ place, matchedAs }) => matchedAs === 'main' && place.parentId === parentId && place.validTo === null);
  if (twin !== undefined && !namesake) {
    const advice = 'Edit that place, or give --namesake if this is another.';
    throw new ToposcoutError('conflict', `${name} is there already, with the id ${twin.place.id}. ${advice}`);
  }
  return byHand(workspace, note, `Add ${name}`, (editor, evidence) => {
    const { code, level } = codeAndLevel(values.code);
    const location = locationOf(values, null, note);
    const type = values.type ?? placeTypeOf(name);
    const place = {
      name,
      trust: 'user',
      standard: values.standard,
      type,
      code,
      level,
      parentId,
      location,
      validFrom,
    } as const;
    const placeId = editor.create(place, evidence);
    applyEdit(workspace, editor, placeId, { ...values, name: undefined, point: undefined }, note, evidence);
    return placeId;
  });
}

export function editPlace(workspace: Workspace, placeId: number, values: PlaceEdit, note: EditNote = {}): EditResult {
  const { id, name } = workspace.gazetteer.byId(placeId);
  return byHand(workspace, note, `Edit ${name}`, (editor, evidence) => {
    applyEdit(workspace, editor, id, values, note, evidence);
    return id;
  });
}

/** See `Editor.merge`. */
export function mergePlaces(
  workspace: Workspace,
  fromIds: readonly number[],
  intoId: number,
  { date, ...note }: EditNote & { date?: WorldDate } = {},
): EditResult {
  const [into, ...from] = [intoId, ...fromIds].map((id) => workspace.gazetteer.byId(id));
  const reason = `Merge ${from.map(({ name }) => name).join(', ')} into ${into.name}`;
  return byHand(workspace, note, reason, (editor, evidence) => {
    for (const { id } of from) editor.merge(id, into.id, date, evidence);
    return into.id;
  });
}

/** See `Editor.split`. */
export function splitPlace(
  workspace: Workspace,
  placeId: number,
  names: readonly string[],
  { date, ends, ...note }: EditNote & { date?: WorldDate; ends?: boolean } = {},
): EditResult & { partIds: number[] } {
  const { id, name } = workspace.gazetteer.byId(placeId);
  let partIds: number[] = [];
  const result = byHand(workspace, note, `Split ${names.join(', ')} from ${name}`, (editor, evidence) => {
    const parts = names.map((part) => ({ name: part.trim(), trust: 'user' as const }));
    partIds = editor.split(id, parts, { date, ends }, evidence);
    return id;
  });
  return { ...result, partIds };
}

function byHand(
  { db, settings }: Workspace,
  { actor = actorOf(settings), reason, source }: EditNote,
  summary: string,
  change: (editor: Editor, evidence: Grounds) => number,
): EditResult {
  const evidence = source === undefined ? [] : [{ source, sentence: null, licence: null }];
  const batch = { kind: 'edit', actor, reason: reason ? `${summary}: ${reason}` : summary } as const;
  const { batchId, result } = applyBatch(db, batch, (editor) => {
    const placeId = change(editor, evidence);
    if (editor.changeCount === 0) throw new ToposcoutError('invalid', 'That changes nothing. Give a new value.');
    return placeId;
  });
  return { batchId, placeId: result };
}

function applyEdit(
  { gazetteer }: Workspace,
  editor: Editor,
  id: number,
  values: PlaceEdit,
  note: EditNote,
  evidence: Grounds,
): void {
  const { name, standard, date, type, parentId, internal, validFrom, validTo } = values;
  const place = gazetteer.get(id) as Place;
  checkPeriod(place, values);
  if (
    (name !== undefined && name.trim() !== place.name) ||
    (standard ?? place.names[0].standard) !== place.names[0].standard
  ) {
    const correction = date === undefined && !values.renamed;
    editor.rename(id, { name: name?.trim() ?? place.name, trust: 'user', standard, date, correction }, evidence);
  }
  for (const other of values.removeNames ?? []) {
    if (editor.removeName(id, other, evidence)) continue;
    throw new ToposcoutError(
      'not-found',
      `${place.name} has no other name "${other}". See: toposcout lookup --id ${id}`,
    );
  }
  for (const other of values.aliases ?? [])
    editor.addName(id, { name: other.trim(), kind: 'alias', trust: 'user' }, evidence);
  for (const other of values.formerNames ?? [])
    editor.addName(id, { name: other.trim(), kind: 'former', trust: 'user' }, evidence);
  if (parentId !== undefined) editor.setParent(id, parentId, date, evidence);
  const columns = Object.fromEntries(
    Object.entries({ ...place.columns, ...values.columns }).filter(([, text]) => text !== ''),
  );
  const { code, level } = codeAndLevel(values.code);
  const isVouchedFor =
    (['type', 'parentId'] as const).some((field) => (values[field] ?? place[field]) !== place[field]) ||
    (code ?? place.code) !== place.code;
  const location = locationOf(values, place.location, note);
  editor.set(
    id,
    { type, code, level, location, internal, validFrom, validTo, columns, trust: isVouchedFor ? 'user' : undefined },
    evidence,
  );
}

function checkPeriod(place: Place, values: PlaceEdit): void {
  if (values.validFrom === undefined && values.validTo === undefined) return;
  const { validFrom = place.validFrom, validTo = place.validTo } = values;
  if (validFrom === null || validTo === null || validTo >= validFrom.slice(0, validTo.length)) return;
  const cause = `${place.name} cannot end (${validTo}) before it began (${validFrom}).`;
  throw new ToposcoutError('invalid', `${cause} Check both dates.`);
}

function codeAndLevel(text: string | null | undefined): { code?: string | null; level?: DivisionLevel } {
  if (text == null) return { code: text };
  const code = parseDivisionCode(text);
  if (code === null) throw new ToposcoutError('invalid', `"${text}" is not a division code. Give 6, 9 or 12 digits.`);
  return { code, level: levelOfCode(code) };
}

function locationOf(
  { point, radiusMetres }: PlaceEdit,
  old: Location | null,
  note: EditNote,
): Location | null | undefined {
  if (point === null) return null;
  if (point === undefined) {
    if (radiusMetres === undefined) return undefined;
    if (old === null) throw new ToposcoutError('invalid', 'A radius needs a point. Give one too.');
    return { ...old, radiusMetres };
  }
  return {
    ...toWgs84(point),
    radiusMetres: radiusMetres ?? GIVEN_RADIUS_METRES,
    method: 'given',
    trust: 'user',
    source: note.source ?? null,
    licence: null,
    written: point,
    geometry: old?.geometry ?? null,
  };
}
