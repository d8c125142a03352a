/** One setting. Its key gives its names: `maxPages` is `--max-pages`, `TOPOSCOUT_MAX_PAGES` and `"maxPages"`. */
export interface SettingSpec<Value> {
  default: Value;
  help: string;
  /** Shown after the flag; null for a switch. */
  valueName: string | null;
  /** Completes "must be …". */
  expected: string;
  /** A flag's or variable's text, or a JSON value; undefined if it is not valid. */
  parse(raw: unknown): Value | undefined;
}

export function textSetting<Default extends string | null>(
  valueName: string,
  initial: Default,
  help: string,
): SettingSpec<string | Default> {
  const parse = (raw: unknown): string | undefined =>
    typeof raw === 'string' && raw.trim() !== '' ? raw.trim() : undefined;
  return { default: initial, help, valueName, expected: 'a text that is not empty', parse };
}

interface NumberRange {
  min: number;
  max: number;
  whole?: boolean;
}

export function numberSetting(initial: number, { min, max, whole }: NumberRange, help: string): SettingSpec<number> {
  const parse = (raw: unknown): number | undefined => {
    const value = typeof raw === 'string' && raw.trim() !== '' ? Number(raw) : raw;
    const fits = typeof value === 'number' && value >= min && value <= max && (!whole || Number.isInteger(value));
    return fits ? value : undefined;
  };
  const expected = `a ${whole ? 'whole ' : ''}number from ${min} to ${max}`;
  return { default: initial, help, valueName: 'n', expected, parse };
}

export function switchSetting(help: string): SettingSpec<boolean> {
  const parse = (raw: unknown): boolean | undefined => {
    if (/^(true|1|yes|on)$/i.test(String(raw))) return true;
    return /^(false|0|no|off)$/i.test(String(raw)) ? false : undefined;
  };
  return { default: false, help, valueName: null, expected: 'true or false', parse };
}

/** Given as a JSON array, by repeating the flag, or as one text with commas. */
export function listSetting(valueName: string, help: string): SettingSpec<string[]> {
  return { default: [], help, valueName, expected: 'a list of texts', parse: parseList };
}

/** A list of these choices only. `named` finds the choice that a word stands for. */
export function choicesSetting<Item extends string>(
  valueName: string,
  help: string,
  choices: readonly Item[],
  named = (word: string): Item | undefined => choices.find((choice) => choice === word),
): SettingSpec<Item[]> {
  const parse = (raw: unknown): Item[] | undefined => {
    const items = parseList(raw)?.map(named);
    return items?.every((item) => item !== undefined) ? [...new Set(items)] : undefined;
  };
  return { default: [], help, valueName, expected: `among ${choices.join(', ')}`, parse };
}

function parseList(raw: unknown): string[] | undefined {
  const given = [raw].flat();
  if (!given.every((item) => typeof item === 'string')) return undefined;
  // A comma inside a URL belongs to it.
  const split = (text: string): string[] => text.split(text.includes('://') ? /[,，\s]+(?=\w+:\/\/)/ : /[,，、]/);
  return given.flatMap(split).flatMap((item) => item.trim() || []);
}
