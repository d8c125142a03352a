import { placeTypeOf } from '../../src/ner/place-type.js';
import type { Page } from '../../src/page/page.js';
import type { TestPlace } from '../support/workspace.js';

/** A few divisions, with namesakes among them. */
export const DIVISIONS: TestPlace[] = [
  { name: '甘肃省', level: 'province', at: [103.83, 36.06] },
  { name: '酒泉市', level: 'prefecture', parent: '甘肃省', at: [98.49, 39.73] },
  { name: '敦煌市', level: 'county', parent: '酒泉市', at: [94.66, 40.14] },
  { name: '莫高镇', level: 'township', parent: '敦煌市', at: [94.76, 40.16] },
  { name: '阳关镇', level: 'township', parent: '敦煌市', at: [94.07, 39.92] },
  { name: '七里镇', level: 'township', parent: '敦煌市', at: [94.6, 40.11] },
  { name: '郭家堡镇', level: 'township', parent: '敦煌市', at: [94.77, 40.25] },
  { name: '江苏省', level: 'province', at: [118.76, 32.06] },
  { name: '南京市', level: 'prefecture', parent: '江苏省', at: [118.8, 32.06] },
  { name: '栖霞区', level: 'county', parent: '南京市', at: [118.91, 32.1] },
  { name: '玄武区', level: 'county', parent: '南京市', at: [118.8, 32.05] },
  { name: '山东省', level: 'province', at: [117.02, 36.67] },
  { name: '历城区', level: 'county', parent: '山东省', at: [117.07, 36.68] },
  { name: '华山街道', level: 'township', parent: '历城区', at: [117.07, 36.73] },
  { name: '北京市', level: 'province', at: [116.4, 39.9] },
  { name: '朝阳区', level: 'county', parent: '北京市', at: [116.44, 39.92] },
  { name: '吉林省', level: 'province', at: [125.33, 43.9] },
  { name: '长春市', level: 'prefecture', parent: '吉林省', at: [125.32, 43.82] },
  { name: '朝阳区', level: 'county', parent: '长春市', at: [125.29, 43.83] },
];

/** Tags exactly these names, so that tests do not depend on the shipped model. */
export function mentionsOf(page: Page, names: string[]) {
  const all = [...names, ...DIVISIONS.map(({ name }) => name)].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(all.join('|'), 'g');
  return page.blocks.map(({ text }) =>
    [...text.matchAll(pattern)].map(({ 0: name, index: start }) => {
      return { name, start, end: start + name.length, type: placeTypeOf(name), confidence: 1 };
    }),
  );
}
