import type { SourcedClaim } from '../domain/candidate.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Referent } from '../domain/mention.js';
import type { Query } from '../domain/query.js';
import { MIN_HEAD_LENGTH } from '../relevance/relevance.js';
import { divisionsAgree } from '../spatial/containment.js';
import { nameKey } from '../text/fold.js';

type IsLandmark = (name: string, about: Referent) => boolean;

/** What pages add to a sight's name without meaning another place. */
const SIGHT_ENDING = /(?<=..)(?:国家级?)?(?:旅游)?(?:景区|风景区|风景名胜区|旅游区|景点)$/;

/** Tells which names on a query's pages mean the place asked about, under the other names that those pages give too. */
export function landmarkTest(query: Query, claims: readonly SourcedClaim[], gazetteer: GazetteerView): IsLandmark {
  const bare = (name: string): string => nameKey(name).replace(SIGHT_ENDING, '');
  const asked = bare(query.name);
  const keys = new Set([asked, ...query.aliases.map(bare)]);
  const isDivision = (name: string): boolean => gazetteer.placesNamed(name).some(({ place }) => place.level !== null);
  const isSpelling = (name: string): boolean => {
    const key = bare(name);
    if (keys.has(key) || (key.length >= MIN_HEAD_LENGTH && asked.endsWith(key))) return true;
    const [short, long] = key.length < asked.length ? [key, asked] : [asked, key];
    return long.endsWith(short) && isDivision(long.slice(0, -short.length));
  };
  const others = claims.flatMap((claim) => {
    if (claim.kind !== 'name') return [];
    return isSpelling(claim.place) ? claim.other : isSpelling(claim.other) ? claim.place : [];
  });
  for (const other of others) keys.add(bare(other));
  const [hintId = null] = query.hintIds;
  return (name, { placeId, parentId }) => isSpelling(name) && divisionsAgree(placeId ?? parentId, hintId, gazetteer);
}
