import { choicesSetting, listSetting, numberSetting, textSetting } from './spec.js';

const PROVIDER_NAMES = ['searxng', 'qianfan', 'bocha', 'brave', 'mediawiki', 'archive'] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

/** For variables and the config file only: a flag would show in the process list, and the database holds no key. */
export const SEARCH_KEY_SETTINGS = {
  qianfanKey: textSetting('key', null, 'the API key of Baidu Qianfan'),
  bochaKey: textSetting('key', null, 'the API key of Bocha'),
  braveKey: textSetting('key', null, 'the API key of Brave Search'),
};

/** The search settings that commands offer as flags. */
export const SEARCH_FLAG_SETTINGS = {
  provider: choicesSetting('name', `where to search, in fail-over order: ${PROVIDER_NAMES.join(', ')}`, PROVIDER_NAMES),
  startUrl: listSetting('url', 'pages to start from; without --provider, nothing is searched'),
  maxResults: numberSetting(100, { min: 1, max: 10_000, whole: true }, 'candidate pages to take from a search'),
  dailyCalls: numberSetting(100, { min: 0, max: 1e9, whole: true }, 'the most calls a day to each paid provider'),
  searxngUrl: textSetting('url', null, 'the address of a SearXNG instance'),
  mediawikiUrl: textSetting('url', 'https://zh.wikipedia.org/w/api.php', "a MediaWiki site's api.php"),
};

export const SEARCH_SETTINGS = {
  ...SEARCH_FLAG_SETTINGS,
  ...SEARCH_KEY_SETTINGS,
  qianfanUrl: textSetting('url', 'https://qianfan.baidubce.com/v2/ai_search/web_search', "Qianfan's endpoint"),
  bochaUrl: textSetting('url', 'https://api.bochaai.com/v1/web-search', "Bocha's endpoint"),
  braveUrl: textSetting('url', 'https://api.search.brave.com/res/v1/web/search', "Brave's endpoint"),
};
