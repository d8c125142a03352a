import { expect, it } from 'vitest';
import { addPlace } from '../../src/gazetteer/hand-edits.js';
import { addClaims } from '../../src/review/claims.js';
import { settleCandidates } from '../../src/review/settle.js';
import { archive, served } from '../server/support.js';
import { at, coordinate, reviewWorkspace } from '../support/claims.js';
import { serve } from '../support/site.js';
import { useChromium } from './support.js';

const open = useChromium();

it('treats a page full of script, and markup in names, as text in every view', async () => {
  const outside = await serve({ '*': 'reached' });
  const out = outside.origin;
  const name = `<img src=${out}/name onerror=alert(1)>村`;
  const source = `<html><head><title>&lt;script&gt;alert(2)&lt;/script&gt;</title><base href="${out}/">
    <meta http-equiv="refresh" content="0;url=${out}/refresh"><link rel="stylesheet" href="${out}/css">
    <style>@import "${out}/import"; body { background: url(${out}/background) }</style></head>
    <body onload="alert(3)"><script>alert(4)</script><script src="${out}/script"></script>
    <p>${name.replace('<', '&lt;')}</p><img src="${out}/image" onerror="alert(5)"><iframe src="${out}/frame"></iframe>
    <svg onload="alert(6)"></svg><object data="${out}/object"></object><video poster="${out}/poster"></video>
    <a href="javascript:alert(7)">脚本链接</a> <a href="${out}/link" ping="${out}/ping">外部链接</a>
    <form action="${out}/form"><button>提交按钮</button></form></body></html>`;
  const workspace = await reviewWorkspace();
  const { db, gazetteer, ids } = workspace;
  const contentId = archive(workspace, 'javascript:alert(8)', source, '<script>alert(2)</script>');
  addClaims(db, gazetteer, contentId, null, [coordinate(name, at(ids.东林县), 100.51, 35.01)]);
  settleCandidates(workspace);
  const { placeId } = addPlace(
    workspace,
    { name: `${name}东`, parentId: ids.西林县 },
    { actor: name, source: 'javascript:alert(9)' },
  );
  const { origin } = await served(workspace);
  const { page, problems, heading } = await open(origin);
  const expectOnlyText = async () => {
    expect(await page.locator('main img, main script, main a[href^="javascript"]').count()).toBe(0);
  };

  await heading(name);
  await page.locator('.maplibregl-marker').waitFor();
  await expectOnlyText();
  await page.keyboard.press('o');
  const frame = page.frameLocator('iframe');
  for (const label of ['脚本链接', '外部链接', '提交按钮', name]) await frame.getByText(label).click();

  for (const path of [
    `/gazetteer/${placeId}`,
    '/gazetteer/report',
    '/archive?q=onerror',
    `/rules/teach?page=${contentId}&side=tree`,
  ]) {
    await page.goto(origin + path);
    await page.getByText('onerror=alert(1)').first().waitFor();
    await expectOnlyText();
  }
  const direct = await page.goto(`${origin}/api/pages/${contentId}/view`);
  expect(direct.headers()['content-security-policy']).toMatch(/^sandbox allow-same-origin; default-src 'none'/);
  expect(outside.requests).toEqual([]);
  expect(problems).toEqual([]);
});
