import { existsSync, readFileSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { messageOf, ToposcoutError } from '../domain/errors.js';
import { CRAWL_SETTINGS, WATCH_SETTINGS } from '../settings/crawl.js';
import { RELEVANCE_SETTINGS } from '../settings/general.js';
import { MAP_SOURCE_SETTINGS, POLICY_SETTINGS } from '../settings/maintenance.js';
import { SEARCH_FLAG_SETTINGS } from '../settings/search.js';
import {
  checkSettings,
  flagOf,
  keysOf,
  SETTING_SPECS,
  type SettingKey,
  type Settings,
  variableOf,
} from '../settings/settings.js';
import { decodeText } from '../text/decode.js';

const DEFAULT_CONFIG_FILE = 'toposcout.json';

/** Gives a command the flags of these settings. */
export function addSettings(command: Command, keys: readonly SettingKey[]): Command {
  for (const key of keys) {
    const { valueName, help, default: initial } = SETTING_SPECS[key];
    const shown = typeof initial === 'number' || typeof initial === 'string' ? ` (default: ${initial})` : '';
    const option = new Option(valueName === null ? flagOf(key) : `${flagOf(key)} <${valueName}>`, help + shown);
    if (Array.isArray(initial)) option.argParser((value: string, earlier: string[] = []) => [...earlier, value]);
    command.addOption(option);
  }
  return command;
}

/** The flags of every command that searches and crawls. */
export function addRunSettings(command: Command): void {
  addSettings(command.optionsGroup('Searching:'), keysOf(SEARCH_FLAG_SETTINGS));
  addSettings(
    command.optionsGroup('Crawling:'),
    keysOf(CRAWL_SETTINGS).filter((key) => !(key in WATCH_SETTINGS)),
  );
  addSettings(command.optionsGroup('Relevance:'), [...keysOf(RELEVANCE_SETTINGS), 'filterModel']);
  addSettings(command.optionsGroup('Reading:'), [
    'territory',
    'territoryTypes',
    'lexicons',
    'taggerModel',
    'readerModel',
  ]);
  addSettings(command.optionsGroup('After the crawl:'), keysOf({ ...POLICY_SETTINGS, ...MAP_SOURCE_SETTINGS }));
}

/** The settings given as flags alone. */
export function flaggedSettings(command: Command): Partial<Settings> {
  const options = command.optsWithGlobals();
  return checkSettings(Object.fromEntries(keysOf(SETTING_SPECS).map((key) => [key, options[key]])), flagOf);
}

/** What the user set: flags over variables over the config file. */
export function givenSettings(command: Command): Partial<Settings> {
  const variables = keysOf(SETTING_SPECS).map((key) => [key, process.env[variableOf(key)] || undefined]);
  return {
    ...configuredSettings(command.optsWithGlobals().config ?? (process.env.TOPOSCOUT_CONFIG || undefined)),
    ...checkSettings(Object.fromEntries(variables), variableOf),
    ...flaggedSettings(command),
  };
}

function configuredSettings(givenPath: string | undefined): Partial<Settings> {
  if (givenPath === undefined && !existsSync(DEFAULT_CONFIG_FILE)) return {};
  const path = givenPath ?? DEFAULT_CONFIG_FILE;
  const text = decodeText(readFileSync(path));
  let config: unknown;
  try {
    config = JSON.parse(text);
  } catch (error) {
    // The parser's message can quote the file, and with it a key.
    const position = messageOf(error).match(/at position (\d+)/)?.[1];
    const where = position === undefined ? '' : ` in line ${text.slice(0, Number(position)).split('\n').length}`;
    throw new ToposcoutError(
      'invalid',
      `${path} is not valid JSON${where}. Look for a comment, a last comma, a single \\ in a path, or Chinese punctuation.`,
    );
  }
  if (typeof config !== 'object' || config === null || Array.isArray(config)) {
    throw new ToposcoutError('invalid', `${path} must hold one JSON object, such as {"depth": 2}.`);
  }
  return checkSettings(config, (key) => `"${key}" in ${path}`);
}
