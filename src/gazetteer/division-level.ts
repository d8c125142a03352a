import { DIVISION_LEVELS, type DivisionLevel } from '../domain/place.js';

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
