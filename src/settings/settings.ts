import { ToposcoutError } from '../domain/errors.js';
import { CRAWL_SETTINGS } from './crawl.js';
import { GENERAL_SETTINGS, RELEVANCE_SETTINGS } from './general.js';
import { MAINTENANCE_SETTINGS } from './maintenance.js';
import { SEARCH_SETTINGS } from './search.js';
import { SERVER_SETTINGS } from './server.js';

export const SETTING_SPECS = {
  ...GENERAL_SETTINGS,
  ...RELEVANCE_SETTINGS,
  ...SEARCH_SETTINGS,
  ...CRAWL_SETTINGS,
  ...MAINTENANCE_SETTINGS,
  ...SERVER_SETTINGS,
};

export type SettingKey = keyof typeof SETTING_SPECS;
export type Settings = { [Key in SettingKey]: (typeof SETTING_SPECS)[Key]['default'] };

export function keysOf(group: Partial<typeof SETTING_SPECS>): SettingKey[] {
  return Object.keys(group) as SettingKey[];
}

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function variableOf(key: string): string {
  return `TOPOSCOUT_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

/** Checks values from one source. `describe` names a key as that source spells it, for the message. */
export function checkSettings(given: object, describe: (key: string) => string): Partial<Settings> {
  const checked: Record<string, unknown> = {};
  for (const [key, raw] of Object.entries(given)) {
    if (raw === undefined || raw === null) continue;
    if (!Object.hasOwn(SETTING_SPECS, key)) {
      throw new ToposcoutError('invalid', `${describe(key)} is not a setting. See docs/configuration.md for the list.`);
    }
    const spec = SETTING_SPECS[key as SettingKey];
    checked[key] = spec.parse(raw);
    // The value is not repeated: it may be a key.
    if (checked[key] === undefined) throw new ToposcoutError('invalid', `${describe(key)} must be ${spec.expected}.`);
  }
  return checked;
}

/** The defaults, overlaid with each layer in turn. */
export function resolveSettings(...layers: Partial<Settings>[]): Settings {
  const defaults = Object.fromEntries(Object.entries(SETTING_SPECS).map(([key, spec]) => [key, spec.default]));
  return Object.assign(defaults, ...layers.map((layer) => checkSettings(layer, (key) => `The setting "${key}"`)));
}
