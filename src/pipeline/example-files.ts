import { statSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { readSources } from '../crawler/read-sources.js';
import { ToposcoutError } from '../domain/errors.js';
import { PageFailure } from '../domain/fetched-page.js';
import type { Example, FilterExample, ReaderExample } from '../graph/examples.js';
import type { Page } from '../page/page.js';
import { readPage } from '../page/read.js';
import type { Settings } from '../settings/settings.js';
import { readJsonLines } from '../text/json-lines.js';

const MAX_LABEL_LENGTH = 100;
const LABEL_FORM = `must be a text of 1 to ${MAX_LABEL_LENGTH} characters`;
const FILE_FORM = "must be a page's path";

const TEXT = z.union([z.string(), z.number(), z.boolean()], LABEL_FORM).transform((value) => String(value).trim());
const FILE = z.string(FILE_FORM).min(1);
const FILTER_LINE = z.object(
  { file: FILE, label: TEXT.pipe(z.string(LABEL_FORM).min(1).max(MAX_LABEL_LENGTH)) },
  'must be an object',
);
const VALUES = z.union([z.array(TEXT), TEXT, z.null()], 'must be a text, a list of texts or null');
const READER_LINE = z.object(
  { file: FILE, fields: z.record(z.string().trim().min(1), VALUES, 'must be an object with a key for each field') },
  'must be an object',
);

/** Lines of `{file, label}`. */
export function filterExamplesIn(path: string, settings: Settings, encoding?: string): FilterExample[] {
  const lines = readJsonLines(path, FILTER_LINE, '{"file": "pages/1.html", "label": "relevant"}', encoding);
  return lines.map(({ value, where }) => ({ ...exampleOf(value.file, path, where, settings), label: value.label }));
}

/** Lines of `{file, fields}`, where a field has a text or a list of them. */
export function readerExamplesIn(path: string, settings: Settings, encoding?: string): ReaderExample[] {
  const lines = readJsonLines(
    path,
    READER_LINE,
    '{"file": "pages/1.html", "fields": {"name": ["仙林宾馆"]}}',
    encoding,
  );
  return lines.map(({ value, where }) => ({
    ...exampleOf(value.file, path, where, settings),
    fields: Object.fromEntries(Object.entries(value.fields).map(([key, texts]) => [key, [texts ?? []].flat()])),
  }));
}

/** A relative path counts from the list's folder, or else from the current one. */
function exampleOf(file: string, listPath: string, where: string, settings: Settings): Example {
  const path = [resolve(dirname(listPath), file), resolve(file)].find((path) =>
    statSync(path, { throwIfNoEntry: false })?.isFile(),
  );
  if (path === undefined) {
    throw new ToposcoutError('not-found', `${where}: there is no file ${file}. Give its path from the list's folder.`);
  }
  const load = async (): Promise<Page> => {
    for await (const item of readSources([path], settings)) {
      if ('failure' in item) throw item.failure;
      return readPage(item.page);
    }
    throw new PageFailure('empty', 'it holds no page');
  };
  // From the list's folder, so that moving both holds back the same pages.
  return { source: relative(dirname(listPath), path).replaceAll(sep, '/'), load };
}
