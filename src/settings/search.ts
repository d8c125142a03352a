import { numberSetting } from './spec.js';

export const SEARCH_SETTINGS = {
  maxResults: numberSetting(100, { min: 1, max: 10_000, whole: true }, 'candidate pages to take from a search'),
};
