import { numberSetting, switchSetting, textSetting } from './spec.js';

export const CRAWL_SETTINGS = {
  contact: textSetting('email-or-url', null, 'how site owners can reach you; sent in the User-Agent'),
  depth: numberSetting(1, { min: 0, max: 20, whole: true }, 'how many links to follow from a candidate page'),
  maxPages: numberSetting(200, { min: 1, max: 100_000_000, whole: true }, 'the page budget of a query'),
  allowPrivate: switchSetting('also crawl private and loopback addresses'),
};
