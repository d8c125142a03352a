import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { FetchedPage } from '../../dist/domain/fetched-page.js';
import type { FieldMark } from '../../dist/rules/rule.js';
import { readKey } from './extraction.js';

export interface TemplatePage extends Pick<FetchedPage, 'url' | 'body' | 'contentType'> {
  file: string;
  /** By key, the spellings that count as right. */
  values: Record<string, string[]>;
  marks: FieldMark[];
}

/** The keyed pages of each site, from the unpacked `templates` folder. One site is in memory at a time. */
export function* templateSites(dataFolder: string): Generator<[string, TemplatePage[]]> {
  const folder = join(dataFolder, 'templates');
  const key = readKey<{ file: string; site: string; fields: Record<string, string[]> }>(folder, 'truth.jsonl');
  const tidy = (value: string): string => value.replace(/\s+/g, ' ').replace(/^[ :：]+|[ :：]+$/g, '');
  for (const site of new Set(key.map((page) => page.site))) {
    const pages = key
      .filter((page) => page.site === site)
      .map(({ file, fields }) => {
        const values = Object.entries(fields).map(([field, spellings]) => [field, spellings.map(tidy)] as const);
        const path = join(folder, file);
        const marks = values.map(([field, [value]]) => ({ key: field, value }));
        return {
          file,
          url: pathToFileURL(path).href,
          body: readFileSync(path),
          contentType: null,
          values: Object.fromEntries(values),
          marks,
        };
      });
    yield [site, pages];
  }
}
