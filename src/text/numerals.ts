const DIGITS: ReadonlyMap<string, number> = new Map([
  ...[...'〇一二三四五六七八九'].map((digit, value): [string, number] => [digit, value]),
  ...[...'零○Ο'].map((zero): [string, number] => [zero, 0]),
  ['两', 2],
]);
const UNITS: ReadonlyMap<string, number> = new Map(Object.entries({ 十: 10, 百: 100, 千: 1000 }));

/** A regular expression's source for a numeral in folded text; `parseNumeral` decides whether a match is one. */
export const NUMERAL =
  '(?:\\d{1,3}(?:,\\d{3}){1,3}|\\d{1,9}(?:\\.\\d{1,6})?万?|[〇零一二两三四五六七八九十廿卅百千万]{1,14}(?:点[〇零一二三四五六七八九]{1,4})?|半)';

/**
 * The value of 25, 1,200, 1.5万, 两百, 一百五, 三点五, 二〇一九 or 半; null for anything else.
 * Two digits side by side are a guess between them, and give its middle: 七八十 is 75.
 */
export function parseNumeral(text: string): number | null {
  if (text === '半') return 0.5;
  const arabic = /^(\d[\d,]*(?:\.\d+)?)(万?)$/.exec(text);
  if (arabic) return Number(arabic[1].replaceAll(',', '')) * (arabic[2] ? 10_000 : 1);
  const [whole, fraction, ...rest] = text.replace('廿', '二十').replace('卅', '三十').split('点');
  const value = rest.length === 0 ? parseWhole(whole) : null;
  if (value === null || fraction === undefined) return value;
  const decimals = parseDigits(fraction);
  return decimals === null ? null : value + decimals / 10 ** fraction.length;
}

/** Digits read one by one, as in years. */
function parseDigits(text: string): number | null {
  let value = 0;
  for (const character of text) {
    const digit = DIGITS.get(character);
    if (digit === undefined) return null;
    value = value * 10 + digit;
  }
  return text === '' ? null : value;
}

function parseWhole(text: string): number | null {
  if (text.length !== 2 && !/[十百千万]/.test(text)) return parseDigits(text);
  let total = 0;
  let digit: number | null = null;
  let lastUnit = Number.POSITIVE_INFINITY;
  /** What a last bare digit counts: the 五 of 一百五 counts tens, that of 一百零五 ones. */
  let scale = 1;
  for (const character of text) {
    const value = DIGITS.get(character);
    const unit = UNITS.get(character);
    if (value === 0) {
      scale = 1;
    } else if (value !== undefined) {
      if (digit !== null && value <= digit) return null;
      digit = digit === null ? value : (digit + value) / 2;
    } else if (character === '万' && total < 10_000) {
      total = (total + (digit ?? 0) || 1) * 10_000;
      [digit, lastUnit, scale] = [null, 10_000, 1000];
    } else if (unit !== undefined && unit < lastUnit) {
      total += (digit ?? 1) * unit;
      [digit, lastUnit, scale] = [null, unit, unit / 10];
    } else {
      return null;
    }
  }
  return total + (digit ?? 0) * scale;
}
