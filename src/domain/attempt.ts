import { type ErrorCode, ToposcoutError } from './errors.js';
import { PageFailure } from './fetched-page.js';

/** A result or one of our errors as plain data, since an error loses its class between threads and machines. */
export type Attempt<Value> =
  { value: Value } | { reason: string; message: string } | { code: ErrorCode; message: string };

export async function attempt<Value>(job: () => Value | Promise<Value>): Promise<Attempt<Value>> {
  try {
    return { value: await job() };
  } catch (error) {
    if (error instanceof PageFailure) return { reason: error.reason, message: error.message };
    if (error instanceof ToposcoutError) return { code: error.code, message: error.message };
    throw error;
  }
}

export function resultOf<Value>(attempted: Attempt<Value>): Value {
  if ('value' in attempted) return attempted.value;
  if ('reason' in attempted) throw new PageFailure(attempted.reason, attempted.message);
  throw new ToposcoutError(attempted.code, attempted.message);
}
