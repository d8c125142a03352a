import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pick, type Random, seededRandom } from '../../../dist/domain/random.js';

const COUNTIES = [
  '安吉县',
  '婺源县',
  '歙县',
  '阳朔县',
  '凤凰县',
  '平遥县',
  '敦煌市',
  '腾冲市',
  '武义县',
  '宁海县',
  '永嘉县',
];
const SYLLABLES = [...'青石柳杨桃竹松梅溪泉岭坪湾坞桥塘云龙凤金银白黄高长新古安平福兴丰田林沙荷枫'];
const ENDINGS = ['村', '村', '寺', '水库', '大桥', '宾馆', '公园', '小学'];
const DIRECTIONS = ['东', '南', '西', '北', '东南', '东北', '西南', '西北'];
const FILLER = [
  '今年以来，当地围绕产业发展和环境整治持续用力，群众收入稳步提高。',
  '据介绍，项目分两期建设，建成后将明显改善周边居民的出行条件。',
  '每到周末，前来游玩的人络绎不绝，不少农户在家门口做起了生意。',
  '有关部门提醒，雨季道路湿滑，请提前了解天气情况并注意安全。',
  '会议要求，各单位要压实责任，按照时间节点完成全年各项任务。',
  '这里四季分明，雨量充沛，出产的茶叶和笋干远近闻名。',
];
const SECTIONS = [
  '首页',
  '政务公开',
  '新闻中心',
  '办事服务',
  '互动交流',
  '通知公告',
  '政策解读',
  '专题专栏',
  '数据发布',
  '联系我们',
];

/** Page number `n`, different from every other: a saved page of `dataFolder` with a mark, or a generated one. */
export function pageSource(dataFolder: string | null): (n: number) => Buffer {
  if (dataFolder === null) return (n) => Buffer.from(generatedPage(n, seededRandom(n)));
  const saved = readdirSync(join(dataFolder, 'pages'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => readFileSync(path));
  return (n) => Buffer.concat([saved[n % saved.length], Buffer.from(`<!-- ${n} -->`)]);
}

/** A news page of a local government site: menus, scripts, and an article about three new places. */
function generatedPage(n: number, random: Random): string {
  const repeat = (count: number, make: (index: number) => string): string =>
    Array.from({ length: count }, (_, index) => make(index)).join('\n');
  const county = pick(COUNTIES, random);
  const names = [0, 1, 2].map(
    () =>
      repeat(2 + Math.floor(random() * 2), () => pick(SYLLABLES, random)).replaceAll('\n', '') + pick(ENDINGS, random),
  );
  const located = (name: string): string =>
    `${name}位于${county}${pick(DIRECTIONS, random)}${1 + Math.floor(random() * 30)}公里处。`;
  const paragraph = (index: number): string =>
    `<p style="text-indent:2em;line-height:1.8"><span class="text">${index < names.length ? located(names[index]) : ''}${pick(FILLER, random)}${pick(FILLER, random)}</span></p>`;
  const menuItem = (index: number): string =>
    `<li class="menu-item item-${index}"><a href="/col/col${index}/index.html" target="_blank"><i class="icon"></i><span>${SECTIONS[index % SECTIONS.length]}</span></a></li>`;
  return `<!doctype html><html><head><meta charset="utf-8"><title>${names[0]}迎来新变化_${county}人民政府</title>
<style>${repeat(100, (index) => `.item-${index}{margin:0 ${index}px;padding:4px 8px;color:#333;font-size:14px}`)}</style>
<script>${repeat(100, (index) => `function track${index}(event){window.queue.push({id:${index},page:${n},at:Date.now()})}`)}</script>
</head><body><div class="header"><ul class="nav">${repeat(60, menuItem)}</ul></div>
<div class="main"><h1>${names[0]}迎来新变化</h1><div class="article">${repeat(12, paragraph)}</div></div>
<div class="footer"><ul>${repeat(20, menuItem)}</ul><p>主办：${county}人民政府办公室</p></div></body></html>`;
}
