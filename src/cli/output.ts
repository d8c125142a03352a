import { createRequire } from 'node:module';

/** Text from the web must not move the cursor, change colours or reorder a line in the user's terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ');
}

export function printLine(text = ''): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** Notes and warnings go to stderr, so that stdout stays data. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export type Cell = string | number | null | undefined;

export function printTable(headers: readonly string[], rows: readonly (readonly Cell[])[]): void {
  const { default: widthOf } = createRequire(import.meta.url)('string-width') as typeof import('string-width');
  const lines = [headers, ...rows].map((row) => row.map((cell) => printable(String(cell ?? ''))));
  const widths = headers.map((_, column) => lines.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0));
  for (const row of lines) {
    const padded = row.map((cell, column) => cell + ' '.repeat(widths[column] - widthOf(cell)));
    printLine(padded.join('  ').trimEnd());
  }
}
