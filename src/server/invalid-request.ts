import type { core, ZodError, ZodType } from 'zod';
import { ToposcoutError } from '../domain/errors.js';

export function checked<Value>(schema: ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (!result.success) throw invalidRequest(result.error);
  return result.data;
}

export function invalidRequest({ issues: [issue] }: ZodError): ToposcoutError {
  return new ToposcoutError('invalid', `${issue.path.join('.') || 'The request'}: ${adviceOn(issue)}.`);
}

const TYPE_WORDS: Readonly<Record<string, string>> = {
  string: 'a text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
};
const SIZE_UNITS: Readonly<Record<string, string>> = { string: ' characters', array: ' items' };

/** The schemas give their own words for formats, refinements and plain unions. */
function adviceOn(issue: core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return `give ${TYPE_WORDS[issue.expected] ?? 'a JSON object'}`;
    case 'too_small':
      if (issue.origin in SIZE_UNITS) return 'it must not be empty';
      return `give ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'too_big':
      return `give at most ${issue.maximum}${SIZE_UNITS[issue.origin] ?? ''}`;
    case 'invalid_value':
      return `give one of ${issue.values.join(', ')}`;
    case 'unrecognized_keys':
      return `there is no field "${issue.keys[0]}"`;
    case 'invalid_union':
      return 'options' in issue && issue.options ? `give one of ${issue.options.join(', ')}` : issue.message;
    default:
      return issue.message;
  }
}
