import { expect, it } from 'vitest';
import { served } from '../server/support.js';
import { reviewWorkspace } from '../support/claims.js';
import { json, LOOPBACK, serve } from '../support/site.js';
import { eventually, useChromium } from './support.js';

const open = useChromium();

function datasetPage(name, publisher, spatialCoverage) {
  const description = `${name}，逐月观测，可下载。`;
  const markup = {
    '@context': 'https://schema.org',
    '@type': 'Dataset',
    name,
    description,
    publisher,
    spatialCoverage,
  };
  const script = `<script type="application/ld+json">${JSON.stringify(markup)}</script>`;
  return `<meta charset="utf-8"><title>${name}</title>${script}<h1>${name}</h1><p>${description}</p>`;
}

it('discovers data sets, and narrows them by text, facet and map', async () => {
  const site = await serve({
    '/soil': datasetPage('土壤湿度数据集', '甲研究所', '东林县'),
    '/rain': datasetPage('降水与土壤温度数据集', '乙观测站', '海门县'),
  });
  const results = ['/soil', '/rain'].map((path) => ({ url: site.origin + path, title: '土壤数据集' }));
  const engine = await serve({ '/search': json({ results, unresponsive_engines: [] }) });
  const { origin } = await served(await reviewWorkspace(), { ...LOOPBACK, searxngUrl: engine.origin });
  const { page, problems } = await open(`${origin}/datasets`);
  const titles = () => page.locator('.dataset h2').allTextContents();

  await page.getByRole('search').getByRole('button', { name: 'Discover on the web' }).click();
  await page.getByLabel('Subject').fill('土壤');
  await page.keyboard.press('Enter');
  await eventually(titles).toHaveLength(2);

  await page.getByRole('searchbox').fill('湿度');
  await eventually(titles).toEqual(['土壤湿度数据集']);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await page.getByRole('button', { name: '乙观测站' }).click();
  await eventually(titles).toEqual(['降水与土壤温度数据集']);

  // The map now shows 海门县 alone, and holds the list to it once the facet is let go.
  await page.getByRole('button', { name: 'Zoom in' }).waitFor();
  await page.getByLabel('Only within the map').click();
  await eventually(() => page.url()).toContain('bbox=11');
  const answered = page.waitForResponse((response) => /datasets\?(?!.*publisher)/.test(response.url()));
  await page.getByRole('button', { name: '乙观测站' }).click();
  expect((await (await answered).json()).total).toBe(1);
  expect(problems).toEqual([]);
});
