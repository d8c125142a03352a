export type ErrorCode = 'invalid' | 'not-found' | 'conflict' | 'limit' | 'unavailable';

/** A fault that the user can mend. The message is one line that names the cause and says what to do. */
export class ToposcoutError extends Error {
  override readonly name = 'ToposcoutError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
