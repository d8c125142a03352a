import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { ErrorCode } from '../domain/errors.js';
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

const NOT_JSON = 'Send the body as JSON, with "Content-Type: application/json".';

/** What the user may see of an error. A bug is logged here, and its details stay on the server. */
export function failureOf(error: unknown): Failure {
  const known = explainError(error);
  if (known !== null) return { code: known.code, message: known.message };
  if (error instanceof HTTPException)
    return {
      code: CODE_BY_STATUS[error.status] ?? 'invalid',
      message: error.status === 415 ? NOT_JSON : error.message,
    };
  console.error(error);
  return { code: 'internal', message: 'toposcout met a fault of its own. Please report what its terminal shows.' };
}

export function replyWithFailure(error: Error, context: Context): Response {
  const failure = failureOf(error);
  const status = error instanceof HTTPException ? error.status : (STATUS_BY_CODE[failure.code as ErrorCode] ?? 500);
  return context.json({ error: failure }, status);
}
