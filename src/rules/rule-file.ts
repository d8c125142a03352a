import { z } from 'zod';
import { messageOf, ToposcoutError } from '../domain/errors.js';
import { compileRule } from './apply.js';
import { FIELD_ROLES } from './roles.js';
import { MAX_FIELDS, MAX_NESTING, type RecordRule, RULE_FORMAT, RULE_VERSION, type SiteRule } from './rule.js';
import { SHAPES } from './shape.js';

const MAX_FILE_LENGTH = 5_000_000;
const MAX_PATHS = 1_000;

const text = z.string().min(1);
const pagePattern = text.refine(
  (pattern) => !pattern.includes('://'),
  'must be a host and a path, such as example.org/inns/*',
);
const xpaths = z.array(text).max(MAX_PATHS).default([]);

const fieldPath = z.strictObject({
  xpath: text,
  weight: z.number().positive().default(1),
  column: text.optional(),
  after: text.optional(),
  nth: z.int().positive().optional(),
  before: text.optional(),
});

const field = z.strictObject({
  key: text,
  role: z.enum(FIELD_ROLES).nullable().default(null),
  shape: z.enum(SHAPES).default('any'),
  dropNotes: z.boolean().default(false),
  paths: z
    .array(z.preprocess((path) => (typeof path === 'string' ? { xpath: path } : path), fieldPath))
    .min(1)
    .max(MAX_PATHS),
});

function recordSchema(levels: number): z.ZodObject {
  const nested =
    levels > 1
      ? recordSchema(levels - 1).extend({ key: text })
      : z.never(`is over ${MAX_NESTING} levels deep. Nest fewer lists`);
  return z.strictObject({
    each: xpaths,
    fields: z.array(field).max(MAX_FIELDS).default([]),
    lists: z.array(nested).max(MAX_FIELDS).default([]),
  });
}

const ruleFile = z.strictObject({
  format: z.literal(RULE_FORMAT),
  version: z.literal(RULE_VERSION),
  name: text,
  pages: z.array(pagePattern).default([]),
  layouts: z.array(xpaths).max(MAX_PATHS).default([]),
  datum: z.enum(['wgs84', 'gcj02', 'bd09']).nullable().default(null),
  ...recordSchema(MAX_NESTING).shape,
  next: xpaths,
});

/**
 * A rule from the text of its file, which a person may have edited.
 * @throws ToposcoutError that names the file and what is wrong in it
 */
export function parseRule(source: string, fileName: string): SiteRule {
  const refusal = (cause: string): Error => new ToposcoutError('invalid', `${fileName}: ${cause}`);
  if (source.length > MAX_FILE_LENGTH) throw refusal(`a rule file has at most ${MAX_FILE_LENGTH} characters.`);
  let json: { format?: unknown; version?: unknown } | null;
  try {
    json = JSON.parse(source);
  } catch (error) {
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    const line = position === undefined ? '' : ` in line ${source.slice(0, Number(position)).split('\n').length}`;
    throw refusal(`not valid JSON${line}. Mend the file, or export the rule again.`);
  }
  if (json?.format !== RULE_FORMAT) throw refusal('not a rule file. Give one that "rules export" wrote.');
  if (typeof json.version === 'number' && json.version > RULE_VERSION) {
    throw refusal('written by a newer toposcout. Upgrade to use it.');
  }
  const { data, error } = ruleFile.safeParse(json, { error: faultOf });
  if (error) throw refusal(`${z.core.toDotPath(error.issues[0].path) || 'the rule'} ${error.issues[0].message}.`);
  const { format: _format, version: _version, ...rest } = data;
  const rule = rest as SiteRule;
  try {
    checkKeys(rule);
    compileRule(rule);
  } catch (error) {
    throw error instanceof ToposcoutError ? refusal(error.message) : error;
  }
  return rule;
}

const NAME_OF_TYPE: Readonly<Record<string, string>> = {
  string: 'a text in double quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
};

/** What is wrong with a part of the file, worded to follow that part's path. */
function faultOf(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is missing. Add it';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${NAME_OF_TYPE[issue.expected]}`;
    case 'invalid_value':
      return `must be one of: ${issue.values.map((value) => JSON.stringify(value)).join(', ')}`;
    case 'unrecognized_keys':
      return `has the unknown key "${issue.keys[0]}". Check its spelling, or remove it`;
    case 'too_small':
      return typeof issue.input === 'number' ? 'must be above 0' : 'is empty. Fill it in';
    case 'too_big':
      return Array.isArray(issue.input) ? `must have at most ${issue.maximum} entries` : 'is too large. Lower it';
    default:
      return undefined;
  }
}

function checkKeys({ fields, lists }: RecordRule): void {
  const keys = [...fields, ...lists].map(({ key }) => key);
  if (keys.length === 0) throw new ToposcoutError('invalid', 'a record has no fields. Add one.');
  const twice = keys.find((key, at) => keys.indexOf(key) !== at);
  if (twice !== undefined) throw new ToposcoutError('invalid', `two fields have the key "${twice}". Rename one.`);
  lists.forEach(checkKeys);
}
