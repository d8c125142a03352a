import { listSetting, numberSetting, switchSetting, textSetting } from './spec.js';

/** How any URL is fetched, also by commands that only read one. */
export const FETCH_SETTINGS = {
  contact: textSetting('email-or-url', null, 'how site owners can reach you; sent in the User-Agent'),
  delay: numberSetting(1, { min: 0, max: 3_600 }, 'seconds between requests to one host; Crawl-delay can raise it'),
  maxWait: numberSetting(30, { min: 0, max: 86_400 }, 'seconds to wait for a host that asks for a pause'),
  timeout: numberSetting(20, { min: 0.1, max: 3_600 }, 'seconds that one request may take in all'),
  maxMegabytes: numberSetting(20, { min: 0.01, max: 500 }, 'the largest page or attachment, once decompressed'),
  allow: listSetting('site', 'fetch only from these hosts or URL prefixes'),
  deny: listSetting('site', 'never fetch from these hosts or URL prefixes'),
  allowPrivate: switchSetting('also crawl private and loopback addresses'),
};

export const CRAWL_SETTINGS = {
  depth: numberSetting(1, { min: 0, max: 20, whole: true }, 'how many links to follow from a candidate page'),
  maxPages: numberSetting(150, { min: 1, max: 100_000_000, whole: true }, 'the page budget of a query'),
  ...FETCH_SETTINGS,
};
