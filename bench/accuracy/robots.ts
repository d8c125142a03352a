import { join } from 'node:path';
import { parseRobots } from '../../dist/crawler/robots.js';
import { normaliseUrl } from '../../dist/crawler/urls.js';
import type { Measurement } from '../main.js';
import { readKey } from '../support/extraction.js';

/** One expectation of google/robotstxt-spec-test. */
interface RobotsCase {
  source: string;
  robotstxt_base64: string;
  url: string;
  useragent: string;
  allowed: boolean;
  type: 'STANDARD' | 'GOOGLE_SPECIFIC';
}

/** As a crawl asks: the address is normalised first. */
function isAllowed({ robotstxt_base64: text, url: address, useragent }: RobotsCase): boolean {
  const url = normaliseUrl(address);
  return url !== null && parseRobots(new URL(url).origin, Buffer.from(text, 'base64'), useragent).allows(url);
}

const measure: Measurement = (dataFolder, flags) => {
  const cases = readKey<RobotsCase>(join(dataFolder as string, 'formats', 'robots'), 'cases.jsonl');
  for (const type of ['STANDARD', 'GOOGLE_SPECIFIC'] as const) {
    const ofType = cases.filter((each) => each.type === type);
    const differing = ofType.filter((each) => isAllowed(each) !== each.allowed);
    console.log(`${type}: ${ofType.length - differing.length} of ${ofType.length} cases give the suite's answer`);
    for (const { source, useragent, url, allowed } of flags.includes('--errors') ? differing : []) {
      console.log(`  ${source}: the suite ${allowed ? 'allows' : 'forbids'} ${url} for "${useragent}"`);
    }
  }
};

export default measure;
