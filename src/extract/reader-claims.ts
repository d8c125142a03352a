import type { Claim } from '../domain/claim.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { FieldReading, PageReader } from '../graph/reader/reader.js';
import { nodeAt } from '../page/blocks.js';
import type { Page } from '../page/page.js';
import { roleOfKey } from '../rules/roles.js';
import { fieldClaims, type PlaceRecord } from './field-claims.js';

const MIN_CONFIDENCE = 0.5;
/** A reader's guess on an unknown site must weigh less than a rule that a person has checked. */
const TRUST = 0.7;
/** In text blocks. An address further from the name than this is more likely the site owner's. */
const MAX_FIELD_DISTANCE = 40;
/** A headline has spaces or punctuation, or is longer. */
const NAME = /^[\p{L}\p{N}·()（）-]{2,25}$/u;

/**
 * The claims of the record that a reader finds. Any page has a headline, and most have an address in their footer.
 * So the name must be known or end like a place's, and most of the fields must be sure and stand near it.
 */
export function readerClaims(reader: PageReader, page: Page, gazetteer: GazetteerView): Claim[] {
  const sure = [...reader.read(page)].filter(([, { confidence }]) => confidence >= MIN_CONFIDENCE);
  const name = sure.find(([key]) => roleOfKey(key) === 'name')?.[1];
  if (name === undefined || !NAME.test(name.text)) return [];
  const content = page.blocks.filter(({ zone }) => zone !== 'chrome');
  const blockOf = ({ node }: FieldReading): number =>
    content.findIndex((block) => block.pieces[0].node.start <= node && node <= nodeAt(block, Infinity).start);
  const nameAt = blockOf(name);
  const near = sure.filter(
    ([, field]) => blockOf(field) >= 0 && Math.abs(blockOf(field) - nameAt) <= MAX_FIELD_DISTANCE,
  );
  if (near.length <= reader.keys.length / 2) return [];

  const record: PlaceRecord = {};
  let least = 1;
  for (const [key, { text, node, confidence }] of near) {
    const role = roleOfKey(key);
    if (role === null) continue;
    record[role] = { text, node };
    least = Math.min(least, confidence);
  }
  const claims = fieldClaims([record], { page, gazetteer, method: 'reader', confidence: TRUST * least });
  return claims.some(({ type }) => type !== null) || gazetteer.placesNamed(name.text).length > 0 ? claims : [];
}
