import { DIVISION_LEVELS, type DivisionLevel } from '../domain/place.js';

/** How many of a code's twelve digits each level uses. */
const DIGITS_BY_LEVEL = [2, 4, 6, 9, 12];

export function levelOfCode(code: string): DivisionLevel {
  let used = code.length;
  while (code[used - 1] === '0') used--;
  return DIVISION_LEVELS[DIGITS_BY_LEVEL.findIndex((digits) => used <= digits)];
}

/** The codes that the containing divisions would have, nearest first. */
export function parentCodesOf(code: string): string[] {
  const above = DIGITS_BY_LEVEL.slice(0, DIVISION_LEVELS.indexOf(levelOfCode(code)));
  return above.map((digits) => code.slice(0, digits).padEnd(12, '0')).reverse();
}

/** Code lists have rows such as 市辖区 that only group others, and are no places. */
export function isPlaceholderDivision(name: string): boolean {
  return /^(市辖区|市辖县|县)$|直辖县级行政(区划|单位)$/.test(name);
}

/** In twelve digits; null if the text is not a code of 2, 4, 6, 9 or 12 digits that starts with a province's. */
export function parseDivisionCode(text: string): string | null {
  const isCode = /^(1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[12])(\d\d|\d{4}|\d{7}|\d{10})?$/.test(text);
  return isCode ? text.padEnd(12, '0') : null;
}

const LEVEL_WORDS: Readonly<Record<DivisionLevel, RegExp>> = {
  province: /^(province|省级?)$/i,
  prefecture: /^(prefecture|city|地?市级?|地级市?)$/i,
  county: /^(county|district|(县|区|区县|县区)级?)$/i,
  township: /^(township|town|street|(乡|镇|乡镇|街道)级?)$/i,
  village: /^(village|(村|社区|村居)级?)$/i,
};

export function parseLevel(text: string): DivisionLevel | null {
  return text === '' ? null : (DIVISION_LEVELS.find((level) => LEVEL_WORDS[level].test(text)) ?? null);
}

const LEVEL_ENDINGS: Readonly<Record<DivisionLevel, RegExp>> = {
  province: /(省|自治区|特别行政区|^(北京|天津|上海|重庆)市)$/,
  prefecture: /((?<![超夜菜])市|自治州|地区|盟)$/,
  county: /((?<![超夜菜])市|县|旗|(?<![社小景园校厂片游胜护假务宅])区)$/,
  township: /(镇|乡|街道|办事处|苏木|地区)$/,
  village: /(村|社区|[村居]委会|[村居]民委员会|嘎查)$/,
};

/** Whether a name, in simplified script, ends as those of a level's divisions do. */
export function endsLike(name: string, level: DivisionLevel): boolean {
  return LEVEL_ENDINGS[level].test(name);
}
