import { pick, type Random } from '../../dist/domain/random.js';

const CHARACTERS = [
  ...'新东南西北大山河城中江龙安阳平家金长石湖林桥海华水兴和花园门永泉庄白沙清溪云化宁田宝丰光明青凤里双柳高塘王李张杨陈仙霞马红星福德古黄松梅竹港岭峰坪湾滩岗泰康乐',
];
const ENDINGS = ['村', '社区', '酒店', '小学', '公园', '水库', '大桥', '寺'];
const CITIES = ['南京市', '苏州市', '敦煌市', '成都市', '洛阳市', '昆明市', '大连市', '桂林市'];
const PHRASES = ['位于', '紧邻', '距', '东南方是', '步行可到', '原属'];

export interface DirectoryPage {
  html: string;
  /** Of the page's subject, and of the first entry in its table. */
  subject: { name: string; address: string; phone: string };
  entry: { name: string; code: string };
}

/** A name whose characters are as unevenly used as those of real names. */
export function stemOf(random: Random): string {
  const character = (): string => CHARACTERS[Math.floor(random() ** 2 * CHARACTERS.length)];
  return character() + character() + (random() < 0.3 ? character() : '');
}

/** A directory page: a menu, a place with labelled fields, some prose and a table of places nearby. */
export function directoryPage(random: Random, rowCount: number): DirectoryPage {
  const digits = (count: number): string => String(Math.floor((1 + random()) * 10 ** count)).slice(1);
  const name = (): string => stemOf(random) + pick(ENDINGS, random);
  const times = (count: number, write: () => string): string => Array.from({ length: count }, write).join('');
  const city = pick(CITIES, random);
  const subject = { name: name(), address: `${city}${stemOf(random)}路${digits(2)}号`, phone: `025-${digits(8)}` };
  const entries = Array.from({ length: rowCount }, () => ({ name: name(), code: `3201${digits(8)}` }));
  const sentence = (): string => `${name()}${pick(PHRASES, random)}${name()}，相距${digits(1)}公里。`;
  const html = `<!doctype html><html><head><meta charset="utf-8"><title>${subject.name} - ${city}地名录</title></head><body>
<div class="nav">${CITIES.map((each, at) => `<a href="/city/${at}/">${each}</a>`).join(' ')}</div>
<div id="main"><h1>${subject.name}</h1>
<dl class="facts"><dt>地址</dt><dd>${subject.address}</dd><dt>电话</dt><dd>${subject.phone}</dd></dl>
<h2>简介</h2>${times(3, () => `<p>${times(3, sentence)}</p>`)}
<h2>周边</h2><table class="near"><tr><th>名称</th><th>代码</th></tr>
${entries.map((entry) => `<tr><td><a href="/place/${entry.code}.html">${entry.name}</a></td><td>${entry.code}</td></tr>`).join('\n')}
</table></div><div class="footer">版权所有 地名录</div></body></html>`;
  return { html, subject, entry: entries[0] };
}
