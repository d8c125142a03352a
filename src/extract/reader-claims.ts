import type { Claim } from '../domain/claim.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { PageReader } from '../graph/reader/reader.js';
import type { Page } from '../page/page.js';
import { roleOfKey } from '../rules/roles.js';
import { fieldClaims, type PlaceRecord } from './field-claims.js';

const MIN_CONFIDENCE = 0.5;
/** A reader's guess on an unknown site must weigh less than a rule that a person has checked. */
const TRUST = 0.7;

/**
 * The claims of the record that a reader finds. Any page has something that looks like a name, so it must be sure
 * of more than half of its fields before the page counts as an entry for a place.
 */
export function readerClaims(reader: PageReader, page: Page, gazetteer: GazetteerView): Claim[] {
  const sure = [...reader.read(page)].filter(([, { confidence }]) => confidence >= MIN_CONFIDENCE);
  if (sure.length <= reader.keys.length / 2) return [];
  const record: PlaceRecord = {};
  let least = 1;
  for (const [key, { text, node, confidence }] of sure) {
    const role = roleOfKey(key);
    if (role === null) continue;
    record[role] = { text, node };
    least = Math.min(least, confidence);
  }
  return fieldClaims([record], { page, gazetteer, method: 'reader', confidence: TRUST * least });
}
