import { expect, it } from 'vitest';
import { getRule } from '../../src/rules/store.js';
import { archive, served } from '../server/support.js';
import { queue, reviewWorkspace } from '../support/claims.js';
import { html, LOOPBACK, serve } from '../support/site.js';
import { eventually, useChromium } from './support.js';

const open = useChromium();

function directory(...entries) {
  const items = entries.map(
    ([name, street]) => `<li class="entry"><h3>${name}</h3><p><b>地址：</b><span>${street}</span></p></li>`,
  );
  return `<html><head><meta charset="utf-8"><title>东林县客栈名录</title></head><body><h1>客栈名录</h1><ul class="list">${items.join('')}</ul></body></html>`;
}

it('teaches a list by clicking the page and its tree, with a preview on a sibling', async () => {
  const site = await serve({
    '/list/1.html': directory(['听雨', '东林县柳泉路1号'], ['半山', '东林县石坝街22号'], ['归云', '东林县红沟巷5号']),
  });
  const workspace = await reviewWorkspace();
  archive(workspace, `${site.origin}/list/2.html`, directory(['望月', '东林县白岭路9号'], ['栖凤', '东林县南街3号']));
  const { page, problems } = await open(`${(await served(workspace, LOOPBACK)).origin}/rules`);
  const cellsOf = (table) => page.locator('table.records').nth(table).locator('td').allTextContents();

  await page.getByLabel('The URL of a sample page').fill(`${site.origin}/list/1.html`);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'A list of records' }).click();
  await page.frameLocator('iframe').getByText('听雨').click();
  await eventually(() => cellsOf(0)).toEqual(['听雨', '半山', '归云']);

  await page.getByLabel('Mark address next').check();
  await page.getByRole('button', { name: 'DOM tree' }).click();
  await page
    .locator('.branch > .row', { hasText: /^p 地址：东林县柳泉路1号/ })
    .getByLabel('Expand or collapse')
    .click();
  await page.getByRole('button', { name: 'span 东林县柳泉路1号' }).click();
  await eventually(() => cellsOf(1)).toEqual(['望月', '东林县白岭路9号', '栖凤', '东林县南街3号']);

  await page.getByLabel('Name of the rule').fill('客栈');
  await page.getByRole('button', { name: 'Save the rule' }).click();
  await page.getByRole('button', { name: 'Apply to archived pages' }).click();
  expect(getRule(workspace.db, '客栈').fields.map(({ role }) => role)).toEqual(['name', 'address']);
  await page.getByText('The archive was read again').waitFor();
  expect(queue(workspace, { search: '归云' })[0].claims[0].method).toBe('rule:客栈');
  expect(problems).toEqual([]);
});

it('searches the archive by label, and marks a missed name on the page found', async () => {
  const workspace = await reviewWorkspace();
  archive(workspace, 'https://one.example/', directory(['听雨', '东林县柳泉路1号']));
  archive(workspace, 'https://two.example/', html('游记', '我们沿着柳泉路走到了<em>三棵树</em>。'));
  const { page, problems, heading } = await open(`${(await served(workspace)).origin}/archive?q=柳泉`);
  const hits = page.locator('.hit');

  await eventually(() => hits.count()).toBe(2);
  await page.getByRole('button', { name: '地址' }).click();
  await eventually(() => hits.allTextContents()).toEqual([expect.stringContaining('柳泉路1号')]);
  await page.getByRole('button', { name: '地址' }).click();
  await hits.filter({ hasText: '三棵树' }).click();

  await page.frameLocator('iframe').getByText('三棵树').selectText();
  await page.getByRole('button', { name: 'Mark as a place' }).click();
  await page.getByRole('link', { name: '三棵树 is in the queue' }).click();
  await heading('三棵树');
  expect(problems).toEqual([]);
});
