import { explainDatabaseError } from '../db/database.js';
import { ToposcoutError } from '../domain/errors.js';
import { printable } from './output.js';

/** One line for what the user can mend; a stack trace only for a bug. */
export function reportFailure(error: unknown): void {
  const known = error instanceof ToposcoutError ? error : (explainDatabaseError(error) ?? explainFileError(error));
  if (known === null) console.error(error);
  else process.stderr.write(`toposcout: ${printable(known.message)}\n`);
  process.exitCode = 1;
}

const ADVICE_BY_CODE: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder. Check the path.',
  ENOTDIR: 'part of this path is not a folder. Check the path.',
  EISDIR: 'this is a folder. Give a file.',
  EACCES: 'permission denied. Check who may read and write it.',
  EPERM: 'permission denied. Check who may read and write it.',
  EBUSY: 'another program has it open. Close it and try again.',
  ENOSPC: 'the disk is full. Free some space and try again.',
};

function explainFileError(error: unknown): Error | null {
  const { code, path }: Partial<NodeJS.ErrnoException> = error instanceof Error ? error : {};
  const advice = code === undefined ? undefined : ADVICE_BY_CODE[code];
  return advice === undefined ? null : new Error(`${path ?? 'A file'}: ${advice}`);
}
