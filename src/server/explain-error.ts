import { explainDatabaseError } from '../db/database.js';
import { type ErrorCode, ToposcoutError } from '../domain/errors.js';
import { PageFailure } from '../domain/fetched-page.js';

const FILE_FAULTS: Readonly<Record<string, [ErrorCode, advice: string]>> = {
  ENOENT: ['not-found', 'no such file or folder. Check the path.'],
  ENOTDIR: ['invalid', 'part of this path is not a folder. Check the path.'],
  EISDIR: ['invalid', 'this is a folder. Give a file.'],
  EACCES: ['unavailable', 'permission denied. Check who may read and write it.'],
  // Also what Windows says when a file that is open in Excel is replaced.
  EPERM: ['unavailable', 'permission denied. Close it if another program has it open, and check who may write it.'],
  EBUSY: ['unavailable', 'another program has it open. Close it and try again.'],
  ENOSPC: ['unavailable', 'the disk is full. Free some space and try again.'],
};

/** What the API, the command and the library all say of an error that the user can mend. Null for a bug. */
export function explainError(error: unknown): ToposcoutError | null {
  if (error instanceof ToposcoutError) return error;
  if (error instanceof PageFailure)
    return new ToposcoutError('invalid', `The page cannot be read: ${error.message}.`, { cause: error });
  const { code = '', path = 'A file' }: Partial<NodeJS.ErrnoException> = error instanceof Error ? error : {};
  if (!Object.hasOwn(FILE_FAULTS, code)) return explainDatabaseError(error);
  const [kind, advice] = FILE_FAULTS[code];
  return new ToposcoutError(kind, `${path}: ${advice}`, { cause: error });
}
