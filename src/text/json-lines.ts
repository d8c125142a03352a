import { readFileSync } from 'node:fs';
import type { ZodType } from 'zod';
import { ToposcoutError } from '../domain/errors.js';
import { decodeText } from './decode.js';

interface JsonLine<Value> {
  value: Value;
  /** `file:line`, for messages about the line. */
  where: string;
}

/** A user's JSON Lines file, checked line by line. The schema words its own messages, and `example` shows a good line. */
export function readJsonLines<Value>(
  path: string,
  schema: ZodType<Value>,
  example: string,
  encoding?: string,
): JsonLine<Value>[] {
  const lines = decodeText(readFileSync(path), encoding).split(/\r\n?|\n/);
  return lines.flatMap((line, index) => {
    if (line.trim() === '') return [];
    const where = `${path}:${index + 1}`;
    const refusal = (cause: string): Error =>
      new ToposcoutError('invalid', `${where}: ${cause}. A line looks like ${example}`);
    let json: unknown;
    try {
      json = JSON.parse(line);
    } catch {
      throw refusal('not valid JSON');
    }
    const { data, error } = schema.safeParse(json);
    if (error) throw refusal(`${error.issues[0].path.join('.') || 'the line'}: ${error.issues[0].message}`);
    return [{ value: data, where }];
  });
}
