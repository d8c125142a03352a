import type { Claim, Evidence, MentionClaim } from '../domain/claim.js';
import { isPlaceholderDivision, levelOfCode, parseDivisionCode } from '../domain/division-code.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Datum, WrittenPoint } from '../domain/location.js';
import { type Referent, unknownReferent } from '../domain/mention.js';
import type { PlaceSummary, PlaceType } from '../domain/place.js';
import { placeTypeOf } from '../ner/place-type.js';
import type { Page } from '../page/page.js';
import type { FieldRole } from '../rules/roles.js';
import { isStrictlyWithin } from '../spatial/containment.js';
import { pairOfCells, parsePairCell } from '../spatial/coordinates/found-point.js';
import { radiusMetresOf } from '../spatial/coordinates/precision.js';
import { toWgs84 } from '../spatial/datum.js';
import { foldText, nameKey } from '../text/fold.js';
import { divisionAboveCode, divisionOpening } from './field-divisions.js';

interface FieldValue {
  text: string;
  /** The start number of the page's node that holds it. */
  node: number;
}

/** One entry of a directory, by what its fields mean. */
export type PlaceRecord = Partial<Record<FieldRole, FieldValue>>;

interface FieldClaimOptions {
  page: Page;
  gazetteer: GazetteerView;
  method: string;
  confidence: number;
  /** Of the coordinates, where it is known. */
  datum?: Datum | null;
}

const MAX_NAME_LENGTH = 60;
const MAX_QUOTED_LENGTH = 200;
/** What directories print in an empty cell. */
const NO_NAME = /^(?:[^\p{L}]*|[暂暫]?[无無]|不[详詳]|未知|null|none|n\/a)$/iu;

/** The claims that a page's records make. A record without a name makes none. */
export function fieldClaims(records: readonly PlaceRecord[], options: FieldClaimOptions): Claim[] {
  return records.flatMap((record) =>
    record.name && isName(record.name.text) ? claimsOf(record, record.name, records.length === 1, options) : [],
  );
}

function isName(text: string): boolean {
  return text.length <= MAX_NAME_LENGTH && !NO_NAME.test(text) && !isPlaceholderDivision(text);
}

function claimsOf(record: PlaceRecord, name: FieldValue, isAlone: boolean, options: FieldClaimOptions): Claim[] {
  const { page, gazetteer, method, confidence, datum = null } = options;
  const code = record.code ? parseDivisionCode(foldText(record.code.text).replace(/[\s-]/g, '')) : null;
  const byCode = code === null ? null : divisionAboveCode(gazetteer, code);
  const byParent = record.parent ? divisionOpening(gazetteer, record.parent.text, byCode) : null;
  const byAddress = record.address ? divisionOpening(gazetteer, record.address.text, byParent?.place ?? byCode) : null;
  const parent = [byParent?.place, byAddress?.place].reduce<PlaceSummary | null>(
    (outer, inner) => (inner && (outer === null || isStrictlyWithin(inner.id, outer.id, gazetteer)) ? inner : outer),
    byCode,
  );
  const about = referentOf(gazetteer, name.text, parent, code);
  const base = {
    place: name.text,
    type: code === null ? placeTypeOf(name.text) : typeOfCode(code),
    about,
    method,
    confidence,
  };
  const holder = page.tree[name.node];
  const zone = holder?.tag === 'h1' || holder?.parent?.tag === 'h1' ? 'heading' : 'item';
  const quoting = (...fields: (FieldValue | undefined)[]): Evidence => ({
    sentence: [name, ...fields].flatMap((field) => field?.text.slice(0, MAX_QUOTED_LENGTH) ?? []).join(' '),
    marks: [{ role: 'target', start: 0, end: name.text.length }],
    node: name.node,
    offset: 0,
    zone,
  });

  const mention: MentionClaim = {
    ...base,
    kind: 'mention',
    evidence: quoting(record.code, record.parent, record.address),
    count: 1,
    isSubject: isAlone,
  };
  const claims: Claim[] = [code === null ? mention : { ...mention, code }];

  const { longitude, latitude, coordinate } = record;
  const pair =
    longitude && latitude ? pairOfCells(longitude.text, latitude.text) : parsePairCell(coordinate?.text ?? '');
  if (pair !== null) {
    const written: WrittenPoint = { lon: pair.lon, lat: pair.lat, datum: datum ?? 'unknown' };
    const position = { written, point: toWgs84(written), radiusMetres: radiusMetresOf(written, pair.stepDegrees) };
    claims.push({
      ...base,
      kind: 'coordinate',
      ...position,
      bbox: null,
      evidence: quoting(coordinate, longitude, latitude),
    });
  }
  for (const other of new Set(record.alias?.text.split(/[、,，;；/|]/).map((alias) => alias.trim()))) {
    if (!isName(other) || nameKey(other) === nameKey(name.text)) continue;
    claims.push({ ...base, kind: 'name', other, nameKind: 'alias', evidence: quoting(record.alias) });
  }
  const within = (reference: string, place: PlaceSummary | null, field: FieldValue): Claim => ({
    ...base,
    kind: 'relation',
    term: '位于',
    topology: 'within',
    direction: null,
    metres: null,
    reference,
    referenceAbout: { ...unknownReferent(), placeId: place?.id ?? null, parentId: place?.parentId ?? null },
    evidence: quoting(field),
  });
  if (record.parent && (byParent !== null || isName(record.parent.text))) {
    claims.push(within(byParent?.name ?? record.parent.text, byParent?.place ?? null, record.parent));
  }
  if (record.address && byAddress !== null && byAddress.place.id !== byParent?.place.id) {
    claims.push(within(byAddress.name, byAddress.place, record.address));
  }
  return claims;
}

function typeOfCode(code: string): PlaceType {
  return levelOfCode(code) === 'village' ? 'community' : 'division';
}

/** Directories are full of namesakes, so a name alone settles nothing: the code or the parent must agree. */
function referentOf(
  gazetteer: GazetteerView,
  name: string,
  parent: PlaceSummary | null,
  code: string | null,
): Referent {
  const namesakes = [...new Map(gazetteer.placesNamed(name).map(({ place }) => [place.id, place])).values()];
  const sameCode = namesakes.filter((place) => code !== null && place.code === code);
  const fitting = namesakes.filter(
    (place) =>
      (parent === null || isStrictlyWithin(place.id, parent.id, gazetteer)) &&
      (code === null || place.code === null || place.parentId === parent?.id),
  );
  const matches = sameCode.length > 0 ? sameCode : fitting;
  if (matches.length === 1 && (parent !== null || sameCode.length === 1)) {
    return { placeId: matches[0].id, parentId: matches[0].parentId, ambiguousIds: [] };
  }
  return { placeId: null, parentId: parent?.id ?? null, ambiguousIds: matches.map(({ id }) => id) };
}
