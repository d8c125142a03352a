import type { Wgs84Box } from '../domain/location.js';
import type { PageTree } from '../page/tree.js';
import type { Download, Statements } from './profile.js';

export type Thing = Record<string, unknown>;

const MAX_THINGS = 1_000;

function isThing(value: unknown): value is Thing {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value.slice(0, MAX_THINGS) : [value];
}

/** The things that a page's JSON-LD is about, without those that they only cite or contain. */
export function thingsIn(tree: PageTree): Thing[] {
  const things: Thing[] = [];
  for (const { tag, attributes, children } of tree) {
    if (tag !== 'script' || !attributes.type?.toLowerCase().includes('ld+json')) continue;
    try {
      // Sites leave line breaks inside strings, which JSON forbids.
      things.push(...listOf(JSON.parse((children[0]?.text ?? '').replace(/\p{Cc}/gu, ' '))).filter(isThing));
    } catch {
      // Broken markup says nothing; the page's other cues remain.
    }
  }
  for (let at = 0; at < things.length && things.length < MAX_THINGS; at++) {
    things.push(...[things[at]['@graph'], things[at].mainEntity].flatMap(listOf).filter(isThing));
  }
  return things;
}

/** `https://schema.org/Dataset` and `dcat:Dataset` are both `dataset`. */
export function typeName(type: string): string {
  return (type.split(/[/:#]/).at(-1) as string).toLowerCase();
}

export function typesOf(thing: Thing): string[] {
  return listOf(thing['@type']).flatMap((type) => (typeof type === 'string' ? typeName(type) : []));
}

/** A value may be a text, a thing that has one under some key, or a list of either. */
function textsOf(value: unknown, keys: readonly string[] = ['name', '@value']): string[] {
  return listOf(value).flatMap((item) => {
    const text = isThing(item) ? keys.map((key) => item[key]).find((inner) => typeof inner === 'string') : item;
    return typeof text === 'string' || typeof text === 'number' ? String(text) : [];
  });
}

export function statementsOf(dataset: Thing): Statements {
  const addresses = ['url', 'contentUrl', '@id'];
  return {
    title: textsOf(dataset.name ?? dataset.headline),
    summary: textsOf(dataset.description),
    keywords: textsOf(dataset.keywords),
    publisher: [dataset.publisher, dataset.provider, dataset.sourceOrganization].flatMap((value) => textsOf(value)),
    published: textsOf(dataset.datePublished ?? dataset.dateCreated),
    updated: textsOf(dataset.dateModified),
    licence: textsOf(dataset.license, [...addresses, 'name', 'text']),
    coverage: textsOf(dataset.spatialCoverage ?? dataset.contentLocation),
    period: textsOf(dataset.temporalCoverage),
    thumbnail: textsOf(dataset.thumbnailUrl ?? dataset.image, addresses),
  };
}

/** Addresses are as written, and a format may be a media type. */
export function downloadsOf(dataset: Thing): Download[] {
  return listOf(dataset.distribution)
    .filter(isThing)
    .flatMap((file) => {
      const [format = null] = textsOf(file.encodingFormat ?? file.fileFormat);
      // Without a format, a `url` is mostly another page about the data.
      const [url] = textsOf(file.contentUrl ?? (format && file.url));
      return url === undefined ? [] : { url, format };
    });
}

/** The box around the stated boxes, shapes and points. schema.org writes latitude first. */
export function boxOf(dataset: Thing): Wgs84Box | null {
  const shapes = listOf(dataset.spatialCoverage)
    .filter(isThing)
    .flatMap((place) => listOf(place.geo ?? place))
    .filter(isThing);
  const outlines = shapes.flatMap(({ box, polygon, line, latitude, longitude }) => {
    const numbers = textsOf(box ?? polygon ?? line ?? [latitude, longitude])
      .join(' ')
      .split(/[\s,]+/, 2 * MAX_THINGS)
      .flatMap((number) => (number === '' ? [] : Number(number)));
    const isValid = numbers.every((number, at) => Math.abs(number) <= (at % 2 === 0 ? 90 : 180));
    return isValid && numbers.length >= 2 && numbers.length % 2 === 0 ? [numbers] : [];
  });
  if (outlines.length === 0) return null;
  const numbers = outlines.flat();
  const rangeOf = (axis: number): number[] =>
    numbers.reduce(
      ([least, most], number, at) =>
        at % 2 === axis ? [Math.min(least, number), Math.max(most, number)] : [least, most],
      [180, -180],
    );
  const [[south, north], [west, east]] = [rangeOf(0), rangeOf(1)];
  // Corners are often swapped, so only a box that is narrower that way round is taken to cross the 180th meridian.
  const crosses =
    numbers.length === 4 && shapes[0].box !== undefined && numbers[1] - numbers[3] > 180 && east - west < 360;
  return crosses ? [east, south, west, north] : [west, south, east, north];
}
