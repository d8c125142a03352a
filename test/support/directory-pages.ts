import { pick, seededRandom } from '../../src/domain/random.js';
import { Page } from '../../src/page/page.js';

const CHARACTERS = [...'青石龙泉白云金沙柳林桃花双桥清水红岩凤凰杨梅安平兴隆'];

export type Entry = { name: string; address: string; phone: string };

export function entryOf(seed: number): Entry {
  const random = seededRandom(seed);
  const word = (length: number) => Array.from({ length }, () => pick(CHARACTERS, random)).join('');
  return {
    name: word(3) + pick(['宾馆', '饭店', '山庄'], random),
    address: `${word(2)}镇${word(2)}路${1 + Math.floor(random() * 200)}号`,
    phone: `0937-${8_000_000 + Math.floor(random() * 999_999)}`,
  };
}

const nearby = (entry: Entry) => [1, 2, 3].map((at) => entryOf(Number(entry.phone.slice(5)) + at).name);
const frame = (title: string, body: string) =>
  `<!doctype html><html><head><meta charset="utf-8"><title>${title}</title></head><body>${body}</body></html>`;

/** Three made-up directories of hotels, each with a template of its own. */
export const DIRECTORIES = {
  table: (entry: Entry) =>
    frame(
      `${entry.name} - 住宿网`,
      `<ul class="nav"><li><a href="/">首页</a></li><li><a href="/all">全部住宿</a></li></ul>
       <div class="main"><h1>${entry.name}</h1><table class="facts"><tr><th>地址</th><td>${entry.address}</td></tr>
       <tr><th>电话</th><td>${entry.phone}</td></tr><tr><th>早餐</th><td>有</td></tr></table>
       <h2>附近</h2><ul>${nearby(entry)
         .map((name) => `<li><a href="#">${name}</a></li>`)
         .join('')}</ul></div>`,
    ),
  list: (entry: Entry) =>
    frame(
      `${entry.name}_预订_旅行家`,
      `<div id="top"><a href="/">旅行家</a> <span>客服 400-000-0000</span></div><section><h2 class="t">${entry.name}</h2>
       <p>房间整洁，出行方便。</p><dl><dt>联系电话：</dt><dd>${entry.phone}</dd><dt>位置：</dt><dd>${entry.address}</dd></dl>
       <div class="more">${nearby(entry)
         .map((name) => `<div><a href="#">${name}</a></div>`)
         .join('')}</div></section>`,
    ),
  inline: (entry: Entry) =>
    frame(
      `${entry.name}｜本地生活`,
      `<header>欢迎光临</header><article><h1 class="shop">${entry.name}</h1><p>营业时间：全天</p>
       <p>詳細地址：${entry.address}</p><p>电话：${entry.phone}</p></article><aside>${nearby(entry)[0]}</aside>`,
    ),
};

export function newsPage(seed: number) {
  const topic = pick(['股市', '球赛', '电影', '手机'], seededRandom(seed));
  return frame(
    `今日${topic}快讯第${seed}期`,
    `<h1>今日${topic}快讯</h1><p>记者获悉，本周${topic}消息不断，网友评论十分热烈。</p><p>责任编辑 转载请注明出处</p>`,
  );
}

export function exampleOf(source: string, html: string) {
  return { source, load: () => new Page(`http://example.org/${source}`, html) };
}

export function fieldsOf(entry: Entry) {
  return { name: [entry.name], address: [entry.address], phone: [entry.phone] };
}

export const range = (count: number, start = 0) => Array.from({ length: count }, (_, at) => start + at);

export function readerExamples(...sites: (keyof typeof DIRECTORIES)[]) {
  return sites.flatMap((site, number) =>
    range(12, 100 * number).map((seed) => ({
      ...exampleOf(`${site}/${seed}`, DIRECTORIES[site](entryOf(seed))),
      fields: fieldsOf(entryOf(seed)),
    })),
  );
}

export function filterExamples(wanted = 'relevant', unwanted = 'other') {
  return range(10).flatMap((seed) => [
    { ...exampleOf(`a${seed}`, DIRECTORIES[seed % 2 ? 'table' : 'list'](entryOf(seed))), label: wanted },
    { ...exampleOf(`b${seed}`, newsPage(seed)), label: unwanted },
  ]);
}
