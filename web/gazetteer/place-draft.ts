import type { PlaceType } from '../../src/domain/place.js';
import type { NewPosition } from '../../src/server/schemas/common.js';
import type { Place } from '../../src/server/schemas/place.js';
import type { PlaceEdit } from '../../src/server/schemas/place-edit.js';

/** A place as its form holds it. */
export interface PlaceDraft {
  name: string;
  renamed: boolean;
  date: string;
  aliases: string;
  formerNames: string;
  type: PlaceType | null;
  code: string;
  parentId: number | null;
  position: NewPosition | null;
  standard: boolean;
  internal: boolean;
  validTo: string;
  source: string;
}

export function draftOf(place: Place | null): PlaceDraft {
  const namesOf = (...kinds: string[]): string =>
    place?.names.flatMap(({ name, kind }) => (kinds.includes(kind) ? name : [])).join('、') ?? '';
  const location = place?.location;
  return {
    name: place?.name ?? '',
    aliases: namesOf('short', 'alias'),
    formerNames: namesOf('former'),
    type: place?.type ?? null,
    code: place?.code ?? '',
    parentId: place?.parentId ?? null,
    position: location ? { lon: location.lon, lat: location.lat, radiusMetres: location.radiusMetres } : null,
    standard: place?.names[0].standard ?? false,
    internal: place?.internal ?? false,
    validTo: place?.validTo ?? '',
    renamed: false,
    date: '',
    source: '',
  };
}

function listed(names: string): string[] {
  return names.split(/[、,，;；]/).flatMap((name) => name.trim() || []);
}

/** Only what was changed, so that a colleague's edit of another field is not overwritten. */
export function editBetween(before: PlaceDraft, after: PlaceDraft): PlaceEdit {
  const changed = <Key extends keyof PlaceDraft>(key: Key): PlaceDraft[Key] | undefined =>
    after[key] === before[key] ? undefined : after[key];
  const cleared = (text: string | undefined): string | null | undefined =>
    text === undefined ? text : text.trim() || null;
  const lacking = (key: 'aliases' | 'formerNames', from: PlaceDraft, other: PlaceDraft): string[] =>
    listed(from[key]).filter((name) => !listed(other[key]).includes(name));
  const [was, is] = [before.position, after.position];
  const isMoved = was?.lon !== is?.lon || was?.lat !== is?.lat;
  return {
    name: changed('name'),
    renamed: changed('renamed'),
    date: after.date.trim() || undefined,
    aliases: lacking('aliases', after, before),
    formerNames: lacking('formerNames', after, before),
    removeNames: [...lacking('aliases', before, after), ...lacking('formerNames', before, after)],
    type: changed('type'),
    code: cleared(changed('code')),
    parentId: changed('parentId'),
    point: isMoved ? is && { lon: is.lon, lat: is.lat } : undefined,
    radiusMetres: isMoved || is?.radiusMetres !== was?.radiusMetres ? is?.radiusMetres : undefined,
    standard: changed('standard'),
    internal: changed('internal'),
    validTo: cleared(changed('validTo')),
    source: after.source.trim() || undefined,
  };
}
