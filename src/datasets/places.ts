import type { GazetteerView } from '../domain/gazetteer-view.js';
import { tagPage } from '../ner/tag-page.js';
import type { Tagger } from '../ner/tagger.js';
import { Page } from '../page/page.js';
import { resolvePage } from '../spatial/resolve/resolve-page.js';
import { nameKey } from '../text/fold.js';
import type { CoveredPlace } from './profile.js';

const MAX_PLACES = 30;
const MAX_NAME_LENGTH = 40;
const NO_NAME = /\d|bounding|coverage|extent/i;

interface CoverageTexts {
  /** What the page gives as the area covered. */
  stated: string[];
  /** Its title and keywords. */
  naming: string[];
  summary: string;
}

/** The places that a data set covers. A summary also names makers' seats, so it counts only where nothing else does. */
export function coveredPlaces(texts: CoverageTexts, tagger: Tagger, gazetteer: GazetteerView): CoveredPlace[] {
  const named = knownPlacesIn([...texts.stated, ...texts.naming], tagger, gazetteer);
  const known = named.length > 0 || texts.stated.length > 0 ? named : knownPlacesIn([texts.summary], tagger, gazetteer);
  const isKnown = (text: string): boolean => knownPlacesIn([text], tagger, gazetteer).length > 0;
  const others = texts.stated.filter((text) => text.length <= MAX_NAME_LENGTH && !NO_NAME.test(text) && !isKnown(text));
  const unplaced = [...new Map(others.map((name) => [nameKey(name), name])).values()].map(
    (name): CoveredPlace => ({ name, placeId: null, parents: [], point: null }),
  );
  return [...known, ...unplaced].slice(0, MAX_PLACES);
}

/** Without the places that only say where another lies, and without undecided namesakes. */
function knownPlacesIn(lines: readonly string[], tagger: Tagger, gazetteer: GazetteerView): CoveredPlace[] {
  const page = new Page('', lines.join('\n'), 'text');
  const mentions = tagPage(tagger, page);
  const referents = resolvePage(page, mentions, gazetteer);
  const ids = new Set(
    mentions.flatMap((inBlock, at) => inBlock.flatMap(({ name }) => referents.of(name, at).placeId ?? [])),
  );
  const outer = new Set([...ids].flatMap((id) => gazetteer.ancestorsOf(id).map((ancestor) => ancestor.id)));
  return [...ids].flatMap((id) => {
    const place = gazetteer.summaryOf(id);
    if (place === null || outer.has(id)) return [];
    const ancestors = gazetteer.ancestorsOf(id);
    const location = [place, ...ancestors].find(({ location }) => location !== null)?.location;
    const point = location ? { lon: location.lon, lat: location.lat } : null;
    return { name: place.name, placeId: id, parents: ancestors.map(({ name }) => name).reverse(), point };
  });
}
