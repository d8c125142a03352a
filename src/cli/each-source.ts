import type { Command } from 'commander';
import { ToposcoutError } from '../domain/errors.js';
import type { SourceResult } from '../pipeline/source-results.js';
import { wantsJson } from './command.js';
import { note, printJson } from './output.js';

interface Presentation<Result> {
  show(source: string, result: Result): void;
  /** Given null for a page that could not be read. */
  json(result: Result | null): object;
}

/** With `--json`, a page that cannot be read has its line too. It is an error only if no page can be. */
export async function presentEachSource<Result>(
  command: Command,
  items: AsyncIterable<SourceResult<Result>>,
  { show, json }: Presentation<Result>,
): Promise<void> {
  let readCount = 0;
  for await (const item of items) {
    const { source } = item;
    if ('failure' in item) {
      note(`Skipped ${source}: ${item.failure.message}`);
      if (wantsJson(command)) printJson({ source, ...json(null), error: item.failure.reason });
      continue;
    }
    readCount++;
    if (wantsJson(command)) printJson({ source, ...json(item.result) });
    else show(source, item.result);
  }
  if (readCount === 0) {
    throw new ToposcoutError('invalid', 'No page could be read. Give HTML, text or WARC files, or URLs.');
  }
}
