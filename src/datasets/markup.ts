import type { Page } from '../page/page.js';
import { type PageNode, textOf } from '../page/tree.js';
import { statementsOf, type Thing, thingsIn, typeName, typesOf } from './json-ld.js';
import type { Statements, TextField } from './profile.js';

/** What a page tells machines: JSON-LD, microdata, RDFa and meta tags. */
export interface Markup {
  /** In lower case, once for each thing of the type. */
  types: string[];
  /** From JSON-LD. */
  dataset: Thing | null;
  /** About the data set itself. */
  stated: Statements;
  /** From tags that any page has, and that are often the same across a site. */
  general: Statements;
}

const fieldsByName = (names: Partial<Record<TextField, string>>): ReadonlyMap<string, TextField> =>
  new Map(Object.entries(names).flatMap(([field, list]) => list.split(' ').map((name) => [name, field as TextField])));

/** The properties of schema.org, Dublin Core, DCAT and Highwire tags, without their prefixes. */
const STATED_FIELDS = fieldsByName({
  title: 'name title',
  summary: 'description abstract',
  keywords: 'keywords keyword subject',
  publisher: 'publisher provider',
  published: 'datepublished issued date publication_date',
  updated: 'datemodified modified',
  licence: 'license rights',
  coverage: 'spatialcoverage spatial coverage',
  period: 'temporalcoverage temporal',
  thumbnail: 'thumbnailurl',
});
const GENERAL_FIELDS = fieldsByName({
  title: 'og:title',
  summary: 'description og:description',
  keywords: 'keywords',
  publisher: 'og:site_name sitename',
  updated: 'article:modified_time og:updated_time',
  coverage: 'geo.placename',
  thumbnail: 'og:image twitter:image',
});
const STATED_META = /^(?:dc\.|dcterms\.|citation_)(.+)/;
const MAX_PROPERTY_NODES = 200;

export function markupOf({ tree }: Page): Markup {
  const things = thingsIn(tree);
  const dataset = things.find((thing) => typesOf(thing).includes('dataset')) ?? null;
  const markup: Markup = {
    types: things.flatMap(typesOf),
    dataset,
    stated: dataset ? statementsOf(dataset) : {},
    general: {},
  };
  const fromTags: Statements = {};
  let item: PageNode | null = null;
  /** The properties of things inside the item, such as its authors' names, are not its own. */
  let innerEnd = 0;
  for (const node of tree) {
    const { name, property, itemprop, itemtype, content, href, datetime, typeof: rdfType } = node.attributes;
    const types = (itemtype ?? rdfType)?.split(/\s+/, 20).map(typeName) ?? [];
    const key = (name ?? property ?? '').toLowerCase();
    if (item !== null && node.start <= item.end) {
      if (node.start <= innerEnd) continue;
      const field = STATED_FIELDS.get(typeName(itemprop ?? property ?? ''));
      const shown = node.end - node.start <= MAX_PROPERTY_NODES && field ? textOf(tree, node) : '';
      addTo(fromTags, field, content ?? datetime ?? (shown || href));
      if (types.length > 0) innerEnd = node.end;
    } else {
      markup.types.push(...types);
      if (types.includes('dataset')) item = node;
    }
    if (node.tag !== 'meta' || content === undefined) continue;
    const stated = STATED_META.exec(key)?.[1] ?? '';
    if (stated === 'type' || key === 'og:type') markup.types.push(typeName(content.trim()));
    if (stated === 'journal_title' || stated === 'arxiv_id') markup.types.push('scholarlyarticle');
    addTo(fromTags, STATED_FIELDS.get(stated), content);
    addTo(markup.general, GENERAL_FIELDS.get(key), content);
  }
  for (const [field, texts] of Object.entries(fromTags) as [TextField, string[]][]) {
    if (!markup.stated[field]?.length) markup.stated[field] = texts;
  }
  return markup;
}

export function addTo(statements: Statements, field: TextField | null | undefined, text: string | undefined): void {
  if (!field || !text?.trim()) return;
  statements[field] ??= [];
  statements[field].push(text);
}
