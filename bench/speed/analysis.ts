import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { decodeBuffer } from 'encoding-sniffer';
import { pick, type Random, seededRandom } from '../../dist/domain/random.js';
import { readPage } from '../../dist/page/read.js';
import type { Measurement } from '../main.js';
import { readKey, withExtractor } from '../support/extraction.js';
import { bestCpuSeconds, printFigure } from '../timing.js';

interface Bytes {
  url: string;
  body: Buffer;
  contentType: null;
}

const SYLLABLES = [...'青石龙泉白云金沙柳林桃花双桥清水红岩凤凰杨梅安平兴隆太和永乐'];
const ENDINGS = ['村', '镇', '水库', '公园', '宾馆', '小学', '大桥'];

function nameOf(random: Random): string {
  return pick(SYLLABLES, random) + pick(SYLLABLES, random) + pick(SYLLABLES, random) + pick(ENDINGS, random);
}

function pageOf(title: string, content: string): Bytes {
  const html = `<!doctype html><meta charset="utf-8"><title>${title}</title><body>${content}</body>`;
  return { url: 'http://example.org/', body: Buffer.from(html), contentType: null };
}

/** Menus, scripts and a few paragraphs, in about the proportions of a real page. */
function generatedPage(random: Random): Bytes {
  const name = nameOf(random);
  const menu = Array.from(
    { length: 200 },
    (_, item) => `<li class="item"><a href="/list/${item}.html" target="_blank">栏目${item}</a></li>`,
  );
  const paragraphs = Array.from(
    { length: 8 },
    () =>
      `<p>${nameOf(random)}位于甘肃省敦煌市东南${1 + Math.floor(random() * 40)}公里处，北邻${nameOf(random)}。这里四季分明，每年都有不少游客前来，当地也在不断完善各项服务设施。</p>`,
  );
  const script = `<script>${'window.counter = (window.counter || 0) + 1;\n'.repeat(300)}</script>`;
  return pageOf(
    `${name} - 示例网`,
    `<nav><ul>${menu.join('')}</ul></nav><h1>${name}</h1>${paragraphs.join('')}${script}`,
  );
}

function tableOf(rowCount: number): Bytes {
  const random = seededRandom(rowCount);
  const rows = Array.from({ length: rowCount }, () => {
    const cells = [
      nameOf(random),
      (94 + random()).toFixed(5),
      (40 + random()).toFixed(5),
      `${nameOf(random)}东侧300米`,
    ];
    return `<tr><td>${cells.join('</td><td>')}</td></tr>`;
  });
  return pageOf(
    '地名表',
    `<table><tr><th>名称</th><th>经度</th><th>纬度</th><th>位置</th></tr>${rows.join('')}</table>`,
  );
}

function storedPages(dataFolder: string): Bytes[] {
  return readKey<{ file: string; url: string }>(dataFolder, 'pages.jsonl').map(({ file, url }) => ({
    url,
    body: readFileSync(join(dataFolder, 'pages', file)),
    contentType: null,
  }));
}

/** The whole analysis, from bytes to claims, against cheerio's fastest parse and text; and how it grows. */
const measure: Measurement = (dataFolder) =>
  withExtractor(async (extractor) => {
    const random = seededRandom(1);
    const pages =
      dataFolder === null ? Array.from({ length: 300 }, () => generatedPage(random)) : storedPages(dataFolder);
    const analyse = (bytes: Bytes): unknown => extractor.extract(readPage(bytes));
    const seconds = await bestCpuSeconds({
      cheerio: () => {
        for (const { body } of pages)
          load(decodeBuffer(body, { defaultEncoding: 'utf-8' }), { xml: { xmlMode: false } }).text();
      },
      analysis: () => pages.forEach(analyse),
    });
    printFigure('cheerio (htmlparser2), parse and text', pages.length / seconds.cheerio, 'pages per CPU-second');
    printFigure('Bytes to claims', pages.length / seconds.analysis, 'pages per CPU-second');
    printFigure('Cost against cheerio', seconds.analysis / seconds.cheerio, '×');

    const [small, large] = [tableOf(5_000), tableOf(50_000)];
    const tables = await bestCpuSeconds({ small: () => analyse(small), large: () => analyse(large) }, 2);
    printFigure('A table of 5,000 rows', tables.small, 'CPU-seconds');
    printFigure('A table of 50,000 rows', tables.large, 'CPU-seconds');
    printFigure('Growth for ten times the rows', tables.large / tables.small, '×');
  });

export default measure;
