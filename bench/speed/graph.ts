import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { decodeBuffer } from 'encoding-sniffer';
import { pick, type Random, seededRandom } from '../../dist/domain/random.js';
import { trainFilter } from '../../dist/graph/filter/train.js';
import { trainReader } from '../../dist/graph/reader/train.js';
import type { Page } from '../../dist/page/page.js';
import { readPage } from '../../dist/page/read.js';
import type { Measurement } from '../main.js';
import { readKey } from '../support/extraction.js';
import { bestCpuSeconds, printFigure } from '../timing.js';

const CHARACTERS = [...'青石龙泉白云金沙柳林桃花双桥清水红岩凤凰杨梅安平兴隆太和永乐东西南北山河湖海城乡村镇'];
const FIELDS = ['名称', '地址', '类型', '上级', '电话'];
/** Of each stored set, at even steps. */
const MAX_PAGES = 300;
const TRAINING_PAGES = 30;

interface Generated {
  body: Buffer;
  fields: Record<string, string[]>;
}

/** A directory's entry, with menus, scripts and prose in about the proportions of a real page. */
function generatedPage(random: Random): Generated {
  const text = (length: number): string => Array.from({ length }, () => pick(CHARACTERS, random)).join('');
  const repeat = (count: number, make: (at: number) => string): string =>
    Array.from({ length: count }, (_, at) => make(at)).join('\n');
  const fields = Object.fromEntries(FIELDS.map((key, at) => [key, [text(4 + 2 * at)]]));
  const html = `<!doctype html><meta charset="utf-8"><title>${fields.名称} - 示例网</title>
    <ul class="nav">${repeat(150, (at) => `<li class="item"><a href="/list/${at}.html" target="_blank" title="${text(4)}">${text(4)}</a></li>`)}</ul>
    <div class="main"><h1>${fields.名称}</h1><table>${repeat(FIELDS.length, (at) => `<tr><th>${FIELDS[at]}</th><td>${fields[FIELDS[at]]}</td></tr>`)}</table>
    ${repeat(20, (at) => `<div class="card"><div class="picture"><img src="/images/${at}.jpg" alt=""></div><p>${text(40)}，<a href="/place/${at}">${text(4)}</a>${text(40)}。</p></div>`)}</div>
    <script>${'window.counter = (window.counter || 0) + 1;\n'.repeat(300)}</script>`;
  return { body: Buffer.from(html), fields };
}

function storedSets(dataFolder: string): Record<string, Buffer[]> {
  const bodiesOf = (folder: string, rows: { file: string }[]): Buffer[] =>
    rows
      .filter((_, at) => at % Math.ceil(rows.length / MAX_PAGES) === 0)
      .map(({ file }) => readFileSync(join(dataFolder, folder, file)));
  return {
    'Chinese pages': bodiesOf('pages', readKey(dataFolder, 'pages.jsonl')),
    'Template pages': bodiesOf('templates', readKey(dataFolder, 'templates/truth.jsonl')),
    'WebKB pages': bodiesOf('webkb', readKey(dataFolder, 'webkb/labels.jsonl')),
  };
}

function parse(body: Buffer): Page {
  return readPage({ url: 'http://example.org/places/1.html', body, contentType: null });
}

/** Each model from bytes to its answer, so with the parse, against our own parse alone and against cheerio's. */
const measure: Measurement = async (dataFolder) => {
  const random = seededRandom(1);
  const generated = Array.from({ length: MAX_PAGES }, () => generatedPage(random));
  const sets = dataFolder === null ? { 'Generated pages': generated.map(({ body }) => body) } : storedSets(dataFolder);
  for (const [name, bodies] of Object.entries(sets)) {
    // What the models learn does not matter here, only that they know the features of these pages.
    const sample = bodies.filter((_, at) => at % Math.ceil(bodies.length / TRAINING_PAGES) === 0);
    const examples = [...generated.slice(0, 10), ...sample.map((body) => ({ body, fields: {} }))].map(
      ({ body, fields }, at) => ({
        source: String(at),
        load: () => parse(body),
        label: at % 2 === 0 ? 'relevant' : 'other',
        fields,
      }),
    );
    const [{ filter }, { reader }] = [await trainFilter(examples), await trainReader(examples)];
    const over = (job: (body: Buffer) => unknown) => (): void => {
      for (const body of bodies) job(body);
    };
    const seconds = await bestCpuSeconds({
      parse: over(parse),
      cheerio: over((body) =>
        load(decodeBuffer(body, { defaultEncoding: 'utf-8' }), { xml: { xmlMode: false } }).text(),
      ),
      filter: over((body) => filter.classify(parse(body))),
      reader: over((body) => reader.read(parse(body))),
    });
    printFigure(`${name}: parsing alone`, bodies.length / seconds.parse, 'pages per CPU-second');
    for (const model of ['filter', 'reader'] as const) {
      const againstCheerio = `(${(seconds[model] / seconds.cheerio).toFixed(2)} × cheerio's parse and text)`;
      printFigure(`${name}: parsing and the ${model}`, seconds[model] / seconds.parse, `× parsing ${againstCheerio}`);
    }
  }
};

export default measure;
