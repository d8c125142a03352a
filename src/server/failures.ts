import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { ZodError } from 'zod';
import { explainDatabaseError } from '../db/database.js';
import { type ErrorCode, ToposcoutError } from '../domain/errors.js';
import { PageFailure } from '../domain/fetched-page.js';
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
  const known = error instanceof ToposcoutError ? error : explainDatabaseError(error);
  if (known !== null) return { code: known.code, message: known.message };
  if (error instanceof PageFailure) return { code: 'invalid', message: `The page cannot be read: ${error.message}.` };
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
  return new ToposcoutError('invalid', `${issue.path.join('.') || 'The request'}: ${issue.message}.`);
}
