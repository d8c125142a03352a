import { readLexicon } from '../text/lexicon.js';

const ENDING =
  /^(.{2,}?)(特别行政区|自治[区州县旗]|街道?办事处|地区办事处|办事处|街道|地区|新区|林区|特区|民族乡|民族苏木|苏木|村民委员会|村委会|社区居民委员会|社区居委会|居委会|社区|[省市区县旗盟镇乡村])$/;
/** Zones are known by their full names: 苏州工业园区 is not 苏州工业园. */
const ZONE = /(开发|园|管理|示范|工业|产业|旅游|风景|名胜|保护|试验|实验|度假|高新|保税|经济|辖)区$/;
let peoplesAtEnd: RegExp | undefined;

/** A division's name without its generic ending and peoples: 敦煌 for 敦煌市, 肃北 for 肃北蒙古族自治县. */
export function shortNameOf(name: string): string | null {
  const [, stem, ending] = ENDING.exec(name) ?? [];
  if (stem === undefined || ZONE.test(name)) return null;
  if (!ending.startsWith('自治') && !stem.endsWith('族')) return stem;
  peoplesAtEnd ??= peoplesPattern();
  return peoplesAtEnd.exec(stem)?.[1] ?? stem.replace(/(?<=..)族$/, '');
}

/** The short name, and the clipped forms that people write for autonomous divisions: 肃北县, 甘南州. */
export function shortNamesOf(name: string): string[] {
  const short = shortNameOf(name);
  if (short === null) return [];
  const clipped = /自治[州县旗]$|族乡$/.test(name) ? [short + name.at(-1)] : [];
  return [short, ...clipped].filter((form) => form !== name);
}

function peoplesPattern(): RegExp {
  const peoples = readLexicon('peoples.txt').flatMap(({ fields }) => fields);
  // 族 may be left off only after a name of several characters (新疆维吾尔自治区); 内蒙古 keeps its 蒙古.
  const forms = peoples.map((people) => (people.length > 1 ? `${people}族?` : `${people}族`));
  return new RegExp(`^(.{2,}?)(?:${forms.join('|')}){1,5}$`);
}
