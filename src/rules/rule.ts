import type { Datum } from '../domain/location.js';
import type { FieldRole } from './roles.js';
import type { Shape } from './shape.js';

/** One way to a field's value. */
export interface FieldPath {
  /** From the record's node, or from the document if it starts with `/`. Its first usable result counts. */
  xpath: string;
  /** Its vote for the value that it finds. */
  weight: number;
  /** Only a result in the table column with this header counts. */
  column?: string;
  /** The value is the part of the result that follows this text … */
  after?: string;
  /** … at its nth occurrence (default 1) … */
  nth?: number;
  /** … and ends before this one, or at the end. */
  before?: string;
}

export interface FieldRule {
  key: string;
  role: FieldRole | null;
  shape: Shape;
  /** The value ends at a line break, or at a badge or remark that follows it in an element of its own. */
  dropNotes: boolean;
  paths: FieldPath[];
}

export interface RecordRule {
  /** Paths to the nodes of a list's records; the first that finds any is used. Empty for one record a page. */
  each: string[];
  fields: FieldRule[];
  lists: NestedRule[];
}

interface NestedRule extends RecordRule {
  key: string;
}

/** How to read the pages of one template. */
export interface SiteRule extends RecordRule {
  name: string;
  /** Where such pages live: a host and a path in which `*` stands for one part. Empty if learnt from saved files. */
  pages: string[];
  /** For each known layout, paths that find something on its pages. */
  layouts: string[][];
  /** Of the site's coordinates, where it is known. */
  datum: Datum | null;
  /** Paths to the address of a list's next page. */
  next: string[];
}

/** A field shown on a sample page: by its value, by its node, or by both where the value is part of the node. */
export interface FieldMark {
  /** `villages.name` is the field `name` of the nested list `villages`. */
  key: string;
  /** Null says that the page lacks the field. */
  value?: string | null;
  /** A `PageNode.start`. */
  node?: number;
  /** With `node`: the value is in this attribute. */
  attribute?: string;
}

export const MAX_FIELDS = 200;
export const MAX_NESTING = 4;

export const RULE_FORMAT = 'toposcout-rule';
export const RULE_VERSION = 1;

/** The text of a rule's file: JSON, with each path of a field on a line of its own. */
export function formatRule(rule: SiteRule): string {
  const json = JSON.stringify({ format: RULE_FORMAT, version: RULE_VERSION, ...rule }, null, 2);
  return `${json.replace(/\{\n +"xpath": .*(?:\n +".*)*\n +\}/g, (path) => path.replace(/\n +/g, ' '))}\n`;
}
