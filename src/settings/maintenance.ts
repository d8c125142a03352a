import { choicesSetting, numberSetting, textSetting } from './spec.js';

export const BUDGET_SETTINGS = {
  maxQueries: numberSetting(30, { min: 0, max: 10_000_000, whole: true }, 'queries that one maintenance run asks'),
  maxRunPages: numberSetting(2_000, { min: 1, max: 1e9, whole: true }, 'pages that one maintenance run fetches'),
  maxMinutes: numberSetting(120, { min: 0.001, max: 10_080 }, 'minutes that one maintenance run takes'),
  staleDays: numberSetting(180, { min: 0, max: 36_500 }, 'days before the same query is asked again'),
};

export const POLICY_SETTINGS = {
  acceptSites: numberSetting(
    0,
    { min: 0, max: 100, whole: true },
    'accept what this many independent sites (2 or more) agree on; 0 never does',
  ),
};

const SCHEDULE_SETTINGS = {
  cron: textSetting('expression', null, 'when `schedule` starts a run, such as "0 2 * * *"'),
  timeZone: textSetting('zone', null, "the schedule's time zone, such as Asia/Shanghai (default: this machine's)"),
};

export const MAP_SOURCE_SETTINGS = {
  mapSources: choicesSetting('name', 'map sources to check new candidates against: wikidata, overpass', [
    'wikidata',
    'overpass',
  ] as const),
  maxLookups: numberSetting(
    50,
    { min: 1, max: 2_000, whole: true },
    'candidates that one run checks against map sources',
  ),
  wikidataUrl: textSetting('url', 'https://www.wikidata.org/w/api.php', "Wikidata's api.php"),
  overpassUrl: textSetting('url', 'https://overpass-api.de/api/interpreter', "an Overpass instance's interpreter"),
};

export const MAINTENANCE_SETTINGS = {
  ...BUDGET_SETTINGS,
  ...POLICY_SETTINGS,
  ...SCHEDULE_SETTINGS,
  ...MAP_SOURCE_SETTINGS,
};
