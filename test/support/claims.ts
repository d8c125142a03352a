import { archivePage, packPage } from '../../src/archive/store.js';
import type { Claim } from '../../src/domain/claim.js';
import type { Workspace } from '../../src/gazetteer/workspace.js';
import { listCandidates, type QueueFilter } from '../../src/review/queue.js';
import { replaceClaims } from '../../src/review/replace-claims.js';
import { settleCandidates } from '../../src/review/settle.js';
import { type TestPlace, workspaceWith } from './workspace.js';

/** Made-up divisions: two counties of one province, and one county of another. */
export function reviewWorkspace(more: TestPlace[] = [], settings = {}) {
  return workspaceWith(
    [
      { name: '甲省', level: 'province', at: [100, 35] },
      { name: '东林县', level: 'county', parent: '甲省', at: [100.5, 35] },
      { name: '西林县', level: 'county', parent: '甲省', at: [99.5, 35] },
      { name: '乙省', level: 'province', at: [118, 26] },
      { name: '海门县', level: 'county', parent: '乙省', at: [118.2, 26] },
      ...more,
    ],
    settings,
  );
}

export const at = (parentId: number | null, placeId: number | null = null) => ({ placeId, parentId, ambiguousIds: [] });

function base(place: string, about: Claim['about'], sentence: string) {
  const evidence = { sentence, marks: [], node: 1, offset: 0, zone: 'body' as const };
  return { place, type: 'settlement' as const, about, evidence, method: 'test', confidence: 0.9 };
}

export function mention(place: string, about = at(null), more = {}): Claim {
  return { ...base(place, about, place), kind: 'mention', count: 1, isSubject: false, ...more };
}

export function coordinate(place: string, about: Claim['about'], lon: number, lat: number, sentence = place): Claim {
  const point = { lon, lat };
  return {
    ...base(place, about, sentence),
    kind: 'coordinate',
    point,
    radiusMetres: 50,
    written: { ...point, datum: 'wgs84' },
    bbox: null,
  };
}

export function eastOf(
  place: string,
  about: Claim['about'],
  reference: string,
  referenceAbout: Claim['about'],
  metres: number,
): Claim {
  const position = { term: '东', topology: null, direction: 'E' as const, metres };
  return {
    ...base(place, about, `${place}在${reference}以东`),
    kind: 'relation',
    reference,
    referenceAbout,
    ...position,
  };
}

export function change(
  kind: string,
  from: string,
  about: Claim['about'],
  to: string | null,
  date: string,
  toAbout = at(null),
): Claim {
  return {
    ...base(from, about, `${from}→${to}`),
    kind: 'change',
    change: kind,
    from,
    to,
    toAbout,
    date,
    documentNumber: null,
    proposed: false,
  } as Claim;
}

/** Stores the claims as one page's. The same URL is the same content, read anew. */
export function record(workspace: Workspace, url: string, ...claims: Claim[]) {
  const page = { url, body: Buffer.from(url), contentType: 'text/plain', fetchedAt: '2026-06-01T00:00:00.000Z' };
  const contentId = archivePage(workspace.db, packPage(page, '', null));
  workspace.db.write(() => replaceClaims(workspace.db, workspace.gazetteer, contentId, 1, claims));
}

/** Records the claims, and settles them. */
export function say(workspace: Workspace, url: string, ...claims: Claim[]) {
  record(workspace, url, ...claims);
  settleCandidates(workspace);
}

export function queue(workspace: Workspace, filter: QueueFilter = {}) {
  return listCandidates(workspace, filter).items;
}
