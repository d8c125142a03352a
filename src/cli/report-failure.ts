import { explainError } from '../server/explain-error.js';
import { printable } from './output.js';

/** One line for what the user can mend; a stack trace only for a bug. */
export function reportFailure(error: unknown): void {
  const known = explainError(error);
  if (known === null) console.error(error);
  else process.stderr.write(`toposcout: ${printable(known.message)}\n`);
  process.exitCode = 1;
}
