import type { WrittenPoint } from '../../domain/location.js';
import type { Page } from '../../page/page.js';
import { type DatumClue, datumAt, type FoundPoint } from './found-point.js';
import { datumNamedIn } from './keys.js';

/** What a page as a whole shows of the datum that it uses. Each is undefined where the page shows none, or several. */
interface PageClues {
  /** Named in words, as in 本表采用CGCS2000坐标系. */
  declared?: DatumClue;
  /** Of the map library or tiles that it loads. */
  loaded?: DatumClue;
  /** Of the map service that it links to. */
  linked?: DatumClue;
  /** It uses Wikipedia's coordinate links, whose rule is WGS-84. */
  followsGeohack: boolean;
}

const MAP_LIBRARIES: readonly (readonly [RegExp, DatumClue])[] = [
  [/api\.map\.baidu\.com|\bBMap(?:GL)?\./, 'bd09'],
  [/webapi\.amap\.com|\bAMap\.|is\.autonavi\.com|map\.qq\.com\/api|\bqq\.maps\./, 'gcj02'],
  [/tianditu\.(?:gov\.cn|com)|tile\.openstreetmap\.org|api\.mapbox\.com/, 'wgs84'],
  [/(?:maps|ditu)\.google(?:apis)?\.[a-z.]{2,6}\/maps\/api|\bgoogle\.maps\./, 'google'],
];
const MAP_SITES: readonly (readonly [RegExp, DatumClue])[] = [
  [/\/map\.baidu\.com/, 'bd09'],
  [/[/.]amap\.com|\/map\.qq\.com/, 'gcj02'],
];
const DECLARATION =
  /(?:wgs[- ]?(?:19)?84|gcj-?02|bd-?09|cgcs ?2000|2000国家大地|火星|(?:百度|高德|腾讯)(?:地图)?)(?=.{0,3}(?:坐标|经纬度))|(?<=坐标系统?.{0,4})(?:wgs|gcj|bd-?09|cgcs)/gi;

/** The datum of each point: by its own words or markup, by the same numbers elsewhere, or by the page. */
export function datumsOf(points: readonly FoundPoint[], page: Page): WrittenPoint['datum'][] {
  const numbersOf = ({ lon, lat }: FoundPoint): string => `${lon.toFixed(6)},${lat.toFixed(6)}`;
  const byNumbers = new Map(points.flatMap((point) => (point.datum ? [[numbersOf(point), point.datum]] : [])));
  let clues: PageClues | undefined;
  return points.map((point) => {
    let clue = point.datum ?? byNumbers.get(numbersOf(point));
    if (clue === undefined) {
      clues ??= cluesOf(page);
      clue = presumedDatum(point, clues);
    }
    return clue === undefined ? 'unknown' : datumAt(clue, point);
  });
}

function presumedDatum(
  { form }: FoundPoint,
  { declared, loaded, linked, followsGeohack }: PageClues,
): DatumClue | undefined {
  // Editors copy the figures in a text from anywhere; those in markup are there to feed the page's own map.
  if (form === 'text' || form === 'table') return declared ?? (followsGeohack ? 'wgs84' : undefined);
  if (form === 'attribute' || form === 'script') return loaded ?? declared ?? linked;
  // Schema.org and the geo tags prescribe WGS-84, but a site with a shifted map tends to fill them from it.
  return declared ?? (loaded === undefined || loaded === 'wgs84' ? 'wgs84' : undefined);
}

function cluesOf({ tree, blocks }: Page): PageClues {
  const [declared, loaded, linked] = [new Set<DatumClue>(), new Set<DatumClue>(), new Set<DatumClue>()];
  let followsGeohack = false;
  for (const { tag, attributes, children } of tree) {
    if (tag === 'script') {
      const source = attributes.src ?? children[0]?.text ?? '';
      for (const [library, datum] of MAP_LIBRARIES) if (library.test(source)) loaded.add(datum);
    } else if (tag === 'a' && attributes.href !== undefined) {
      for (const [site, datum] of MAP_SITES) if (site.test(attributes.href)) linked.add(datum);
      followsGeohack ||= attributes.href.includes('geohack');
    }
  }
  for (const { folded } of blocks) {
    if (!folded.includes('坐标') && !folded.includes('经纬度')) continue;
    for (const [words] of folded.matchAll(DECLARATION)) declared.add(datumNamedIn(words) ?? 'wgs84');
  }
  const onlyOne = (clues: Set<DatumClue>): DatumClue | undefined => (clues.size === 1 ? [...clues][0] : undefined);
  return {
    declared: onlyOne(declared),
    loaded: onlyOne(loaded),
    linked: loaded.size === 0 ? onlyOne(linked) : undefined,
    followsGeohack,
  };
}
