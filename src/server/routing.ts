import type { OpenAPIHono } from '@hono/zod-openapi';
import type { ZodType } from 'zod';
import { FailureReply } from './schemas/common.js';

export type Api = OpenAPIHono;

interface JsonContent<Schema> {
  content: { 'application/json': { schema: Schema } };
}

export const FAILURE_REPLY = {
  default: { description: 'The cause, and what to do', content: { 'application/json': { schema: FailureReply } } },
};

export function jsonReply<Schema extends ZodType>(
  schema: Schema,
): { 200: JsonContent<Schema> & { description: string } } {
  return { 200: { description: 'Done', content: { 'application/json': { schema } } }, ...FAILURE_REPLY };
}

export function jsonBody<Schema extends ZodType>(schema: Schema): JsonContent<Schema> & { required: true } {
  return { required: true, content: { 'application/json': { schema } } };
}

/** The headers that make a browser save a reply as a file. */
export function attachment(fileName: string): Record<string, string> {
  return {
    'Content-Type': 'application/octet-stream',
    'Content-Disposition': `attachment; filename*=UTF-8''${encodeURIComponent(fileName)}`,
  };
}
