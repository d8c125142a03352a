import { expect, it } from 'vitest';
import { served } from '../server/support.js';
import { reviewWorkspace } from '../support/claims.js';
import { useChromium } from './support.js';

const open = useChromium();

it('imports a table, renames a place with a position from Amap, and reports it', async () => {
  const workspace = await reviewWorkspace();
  const { page, problems, heading } = await open(`${(await served(workspace)).origin}/gazetteer`);

  await page.getByRole('button', { name: 'Import' }).click();
  const buffer = Buffer.from('名称,经度,纬度\n柳泉村,100.51,35.01\n');
  await page.locator('input[type=file]').setInputFiles({ name: '村.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('button', { name: 'Check the file' }).click();
  await page.getByText('Nothing has been changed yet').waitFor();
  expect(workspace.gazetteer.placesNamed('柳泉村')).toEqual([]);
  await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  await page.getByRole('button', { name: 'Done' }).click();

  await page.getByRole('searchbox').fill('liuquan');
  await page.getByRole('link', { name: '柳泉村' }).click();
  await heading('柳泉村');
  await page.keyboard.press('e');
  await page.getByLabel('Name', { exact: true }).fill('清泉村');
  await page.getByLabel('It was renamed').check();
  await page.getByLabel('Longitude, latitude').fill('33.0115324，114.022306');
  await page.getByLabel('These numbers are in').selectOption('gcj02');
  await page.getByRole('button', { name: 'Save' }).click();
  await heading('清泉村');
  const [{ place, matchedAs }] = workspace.gazetteer.placesNamed('柳泉村');
  expect([place.name, matchedAs]).toEqual(['清泉村', 'former']);
  expect(place.location.lon).toBeCloseTo(114.0164322, 4);

  await page.getByRole('link', { name: 'Change report' }).click();
  await page.getByRole('cell', { name: '柳泉村 → 清泉村' }).waitFor();
  await page.getByRole('button', { name: '中文' }).click();
  await heading('地名库变更报告');
  expect(problems).toEqual([]);
});

it('says in Chinese what is wrong with a table, and does not offer to import nothing', async () => {
  const { origin } = await served(await reviewWorkspace());
  const { page } = await open(`${origin}/gazetteer?dialog=import`, { locale: 'zh-CN' });
  const check = async (table: string) => {
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: '村.csv', mimeType: 'text/csv', buffer: Buffer.from(table) });
    await page.getByRole('button', { name: '检查文件' }).click();
  };
  await check('甲,乙\n1,2\n');
  await page.getByText('没有找到名称列').waitFor();
  await check('名称,经度,纬度\n柳泉村,35.01,100.51\n');
  await page.getByText('第 2 行: 纬度 100.51 超过 90°').waitFor();
  expect(await page.getByRole('button', { name: '跳过错误行并导入' }).isDisabled()).toBe(true);
});
