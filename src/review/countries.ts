import { nameKey } from '../text/fold.js';

/** UN M49 codes of the world and its continents. */
const CONTINENTS = ['001', '002', '003', '005', '009', '019', '142', '150'];
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

let keys: ReadonlySet<string> | undefined;

/** Nearly every page names one, and no gazetteer of places within a country lacks it by mistake. */
export function isCountryOrContinent(name: string): boolean {
  if (keys === undefined) {
    const codes = [...CONTINENTS, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))];
    const names = ['zh-Hans', 'zh-Hant'].flatMap((locale) => {
      const regions = new Intl.DisplayNames(locale, { type: 'region', fallback: 'none' });
      return codes.flatMap((code) => regions.of(code) ?? []);
    });
    keys = new Set([...names, '中华人民共和国', '中国大陆'].map(nameKey));
  }
  return keys.has(nameKey(name));
}
