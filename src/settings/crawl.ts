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
  render: listSetting('site', 'hosts or URL prefixes whose pages need JavaScript, and are rendered in Chromium'),
  chromium: textSetting('path', null, 'the browser to render with (default: chromium, Chrome or Edge, as installed)'),
};

export const ANALYSIS_SETTINGS = {
  threads: numberSetting(0, { min: 0, max: 256, whole: true }, 'threads that analyse pages; 0 is one a core, up to 8'),
  pageTimeout: numberSetting(30, { min: 0.001, max: 3_600 }, 'seconds that analysing one page may take'),
};

export const QUEUE_SETTINGS = {
  queue: textSetting('redis-url', null, 'the Redis through which `worker` processes fetch and analyse'),
  queueName: textSetting('name', 'toposcout', 'tells apart the gazetteers that share one Redis'),
};

/** Only a maintenance run uses these. */
export const WATCH_SETTINGS = {
  watch: listSetting('url', 'list pages, sitemaps or feeds that every maintenance run reads, with attachments'),
  refresh: switchSetting('ask for every page again, also those that are not yet due'),
};

export const CRAWL_SETTINGS = {
  depth: numberSetting(1, { min: 0, max: 20, whole: true }, 'how many links to follow from a candidate page'),
  maxPages: numberSetting(150, { min: 1, max: 100_000_000, whole: true }, 'the page budget of a query'),
  concurrency: numberSetting(16, { min: 1, max: 2_000, whole: true }, 'pages in hand at once; one request a host'),
  ...FETCH_SETTINGS,
  ...ANALYSIS_SETTINGS,
  ...QUEUE_SETTINGS,
  ...WATCH_SETTINGS,
};
