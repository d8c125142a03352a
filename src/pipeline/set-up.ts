import { savedSettings, saveSettings } from '../db/saved-settings.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { territoryOf } from '../review/territory.js';
import { resolveSettings, type Settings } from '../settings/settings.js';
import { type Check, checkSetUp } from './checks.js';

/**
 * Tests the chosen settings and saves them in the database. A provider is asked only if one is chosen now, so a
 * territory can be set offline. Nothing is saved if a test fails.
 * @param given the settings from flags, variables and the config file, which may hold the provider's key
 */
export async function setUp(
  workspace: Workspace,
  chosen: Partial<Settings>,
  { given, reset }: { given: Partial<Settings>; reset?: boolean },
): Promise<Check[]> {
  const { db, gazetteer } = workspace;
  const settings = resolveSettings(reset ? {} : savedSettings(db), given, chosen);
  territoryOf(settings, gazetteer);
  const choosesProvider = (chosen.provider ?? chosen.searxngUrl ?? chosen.mediawikiUrl) !== undefined;
  const checks = await checkSetUp({ ...workspace, settings }, choosesProvider);
  const failed = checks.find(({ status }) => status === 'failed');
  if (failed !== undefined)
    throw new ToposcoutError('unavailable', `${failed.detail.replace(/\.$/, '')}. Nothing was saved.`);
  db.write(() => {
    if (reset) db.sql('DELETE FROM saved_settings').run();
    saveSettings(db, chosen);
  });
  return checks;
}
