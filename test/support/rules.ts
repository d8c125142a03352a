import { archivePage, packPage } from '../../src/archive/store.js';
import type { Database } from '../../src/db/database.js';
import { Page } from '../../src/page/page.js';
import { readPage } from '../../src/page/read.js';
import { compileRule } from '../../src/rules/apply.js';
import { type LearnOptions, learnRule } from '../../src/rules/learn/learn.js';
import { plainRecords } from '../../src/rules/records.js';
import type { SiteRule } from '../../src/rules/rule.js';
import type { TestPlace } from './workspace.js';

export function htmlOf(body: string, title = '地名录') {
  return `<html><head><title>${title}</title></head><body><div id="top"><a href="/">首页</a></div>
<div id="main" class="wide">${body}</div><div class="footer">版权所有 地址：京北路9号 电话：010-5550000</div></body></html>`;
}

export function pageOf(body: string, url = 'http://dir.example/places/1.html') {
  return new Page(url, htmlOf(body));
}

/** Marks are written as on the command line. */
export function marksOf(...fields: string[]) {
  return fields.map((field) => ({ key: field.split('=')[0], value: field.slice(field.indexOf('=') + 1) || null }));
}

export function ruleFrom(body: string, fields: string[], options?: LearnOptions) {
  return learnRule('test', [{ page: pageOf(body), marks: marksOf(...fields) }], options);
}

export function recordsOn(rule: SiteRule, body: string) {
  return plainRecords(rule, compileRule(rule)(pageOf(body)).records);
}

/** One edition of a township's code list; each row is `code name`. */
export function codeList(year: number, rows: string[]) {
  const cells = rows.map((row) => `<tr class="unit"><td>${row.split(' ').join('</td><td>')}</td></tr>`);
  return htmlOf(
    `<table class="units"><tr><th>区划代码</th><th>名称</th></tr>${cells.join('')}</table>`,
    `${year}年区划一览`,
  );
}

export function fetchedOf(url: string, source: string, fetchedAt = '2024-05-01T00:00:00.000Z') {
  return { url, body: Buffer.from(source), contentType: null, fetchedAt };
}

export const QIXIA: TestPlace[] = [
  { name: '江苏省', level: 'province', code: '320000000000' },
  { name: '南京市', level: 'prefecture', code: '320100000000', parent: '江苏省' },
  { name: '栖霞区', level: 'county', code: '320113000000', parent: '南京市' },
  { name: '龙潭街道', level: 'township', code: '320113006000', parent: '栖霞区' },
  { name: '西岗街道', level: 'township', code: '320113010000', parent: '栖霞区' },
];

/** Stores a page in the archive, and gives its content's id. */
export function archive(db: Database, url: string, source: string, fetchedAt?: string) {
  const page = fetchedOf(url, source, fetchedAt);
  return archivePage(db, packPage(page, readPage(page).title, null));
}
