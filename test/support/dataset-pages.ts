/** Made-up pages of data sets. */
export const GLACIER_PAGE = `<!doctype html><meta charset="utf-8"><title>敦煌市冰川编目数据集（2010-2020）_示例数据中心</title>
  <nav><a href="/">首页</a> <a href="/list">数据下载</a></nav>
  <h1>敦煌市冰川编目数据集（2010-2020）</h1>
  <h3>数据简介</h3><p>本数据集记录了境内各条冰川的面积和长度，由兰州市的一个课题组整理。</p>
  <p>关键词：<a href="/k/1">冰川</a><a href="/k/2">遥感</a></p>
  <table><tr><th>发布机构</th><td>示例数据中心</td></tr><tr><th>发布日期</th><td>2021年3月5日</td></tr>
  <tr><th>空间范围</th><td>甘肃省敦煌市</td></tr><tr><th>时间范围</th><td>2010-2020</td></tr></table>
  <p><a href="/files/glaciers.csv">下载</a> <a href="/get?id=2">边界 (SHP, 2 MB)</a> <a href="/files/notes.pdf">说明</a></p>
  <footer><a href="https://creativecommons.org/licenses/by/4.0/deed.zh">许可</a></footer>`;

export function markedPage(dataset: object = {}) {
  const thing = {
    '@type': 'Dataset',
    name: 'Reef temperatures',
    description: '<p>Hourly readings &amp; daily means.</p><p>Five loggers.</p>',
    keywords: 'coral, temperature',
    publisher: { '@type': 'Organization', name: 'Example Archive' },
    datePublished: '2019-07-01T10:00:00Z',
    dateModified: '3 March 2020',
    thumbnailUrl: '/reef.png',
    license: { url: 'http://creativecommons.org/publicdomain/zero/1.0/' },
    distribution: [{ contentUrl: '/get/1', encodingFormat: 'text/csv' }],
    spatialCoverage: { name: 'Fiji', geo: { box: '-20 177 -16 -178' } },
    ...dataset,
  };
  const json = JSON.stringify({ '@graph': [{ '@type': 'WebPage' }, thing] });
  return `<!doctype html><title>Record 17</title><script type="application/ld+json">${json}</script><p>Record 17</p>`;
}

export const GANSU = [
  { name: '甘肃省', level: 'province' as const, at: [103.8, 36.1] as [number, number] },
  { name: '兰州市', level: 'prefecture' as const, parent: '甘肃省', at: [103.8, 36.1] as [number, number] },
  { name: '敦煌市', level: 'county' as const, parent: '甘肃省', at: [94.66, 40.14] as [number, number] },
];
