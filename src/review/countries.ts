import { nameKey } from '../text/fold.js';

/** UN M49 codes of the world and its continents. */
const CONTINENTS = ['001', '002', '003', '005', '009', '019', '142', '150'];
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const FORM_OF_STATE = /(?:(?:人民|民主|联邦|伊斯兰|社会主义)*共和国|王国|联邦)$/;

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
  const key = nameKey(name);
  return keys.has(key) || keys.has(key.replace(FORM_OF_STATE, ''));
}
