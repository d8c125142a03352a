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

type Rows = readonly (readonly Cell[])[];

const GAP = '  ';

export function printTable(headers: readonly string[], rows: Rows): void {
  for (const line of tableLines(headers, rows, process.stdout.columns || Number.POSITIVE_INFINITY)) printLine(line);
}

/** Columns that do not fit go on an indented line under their row. Nothing is cut, so a URL can still be copied. */
export function tableLines(headers: readonly string[], rows: Rows, maxWidth: number): string[] {
  const { default: widthOf } = createRequire(import.meta.url)('string-width') as typeof import('string-width');
  const lines = [headers, ...rows].map((row) => row.map((cell) => printable(String(cell ?? ''))));
  const widths = headers.map((_, column) => lines.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0));
  let fitting = 1;
  for (let used = widths[0]; fitting < widths.length; fitting++) {
    used += GAP.length + widths[fitting];
    if (used > maxWidth) break;
  }
  // One long cell, such as a URL or a message, must not push every row's last column down.
  const isWhole = (line: string): boolean => fitting >= widths.length - 1 && widthOf(line) <= maxWidth;
  return lines.flatMap((row) => {
    const padded = row.map((cell, column) => cell + ' '.repeat(widths[column] - widthOf(cell)));
    const whole = padded.join(GAP).trimEnd();
    if (isWhole(whole)) return whole;
    const first = padded.slice(0, fitting).join(GAP).trimEnd();
    const rest = row.slice(fitting).filter(Boolean).join(GAP);
    return rest === '' ? first : [first, `${GAP}${GAP}${rest}`];
  });
}
