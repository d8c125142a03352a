import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { core, ZodError } from 'zod';
import { type ErrorCode, ToposcoutError } from '../domain/errors.js';
import { explainError } from './explain-error.js';
import type { Failure } from './schemas/common.js';

const STATUS_BY_CODE: Readonly<Record<ErrorCode, ContentfulStatusCode>> = {
  invalid: 400,
  'not-found': 404,
  conflict: 409,
  limit: 413,
  unavailable: 503,
};

const CODE_BY_STATUS: Readonly<Record<number, Failure['code']>> = { 401: 'unauthorised', 403: 'forbidden' };

/** What the user may see of an error. A bug is logged here, and its details stay on the server. */
export function failureOf(error: unknown): Failure {
  const known = explainError(error);
  if (known !== null) return { code: known.code, message: known.message };
  if (error instanceof HTTPException)
    return { code: CODE_BY_STATUS[error.status] ?? 'invalid', message: error.message };
  console.error(error);
  return { code: 'internal', message: 'toposcout met a fault of its own. Please report what its terminal shows.' };
}

export function replyWithFailure(error: Error, context: Context): Response {
  const failure = failureOf(error);
  const status = error instanceof HTTPException ? error.status : (STATUS_BY_CODE[failure.code as ErrorCode] ?? 500);
  return context.json({ error: failure }, status);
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
      return `there is no field "${issue.keys[0]}". See /openapi.json`;
    // Their schemas word these themselves.
    case 'custom':
    case 'invalid_format':
      return issue.message;
    default:
      return 'it has none of the forms that /openapi.json lists';
  }
}
