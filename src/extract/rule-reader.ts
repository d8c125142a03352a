import { createHash } from 'node:crypto';
import type { Database } from '../db/database.js';
import type { Claim } from '../domain/claim.js';
import { ToposcoutError } from '../domain/errors.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Page } from '../page/page.js';
import { compileRule, type ReadRecord, type RuleReading } from '../rules/apply.js';
import { fitsPattern, sharesSite } from '../rules/page-patterns.js';
import type { RecordRule, SiteRule } from '../rules/rule.js';
import { listRules } from '../rules/store.js';
import { fieldClaims, type PlaceRecord } from './field-claims.js';

interface RuleClaims {
  claims: Claim[];
  /** The next pages of the lists that were read. */
  nextUrls: string[];
  /** About rules that should have read this page and could not. Each text is the same for all such pages. */
  warnings: string[];
}

interface RuleReader {
  /** Changes with the stored rules; empty without any. */
  readonly version: string;
  read(page: Page): RuleClaims;
}

const CONFIDENCE = 0.9;
/** Unasked, a rule must be surer of a page than when a user applies it. */
const MIN_FIT = { ownSite: 0.6, elsewhere: 0.8 };
/** A bare template has too few landmarks to be recognised by on a site that it was not taught on. */
const MIN_LANDMARKS_ELSEWHERE = 4;

/** Reads pages with whichever stored rules recognise them. Only rules with a `name` field make claims. */
export function createRuleReader(db: Database, gazetteer: GazetteerView): RuleReader {
  const rules = listRules(db)
    .map(({ rule }) => rule)
    .filter(namesPlaces);
  const readers = rules.map((rule) => ({ rule, read: compileRule(rule) }));
  return {
    version: rules.length === 0 ? '' : createHash('sha256').update(JSON.stringify(rules)).digest('hex').slice(0, 12),
    read(page: Page): RuleClaims {
      const found: RuleClaims = { claims: [], nextUrls: [], warnings: [] };
      const url = readers.length === 0 ? null : URL.parse(page.url);
      for (const { rule, read } of url === null ? [] : readers) {
        const minFit = minFitOn(url as URL, rule);
        if (minFit === null) continue;
        const reading = tryReading(read, page);
        if (reading.problem === null && reading.fit >= minFit && isFullEnough(rule, reading)) {
          const options = { page, gazetteer, method: `rule:${rule.name}`, confidence: CONFIDENCE, datum: rule.datum };
          found.claims = found.claims.concat(fieldClaims(placeRecords(rule, reading.records, undefined), options));
          found.nextUrls.push(...reading.nextUrls);
        } else if (rule.pages.some((pattern) => fitsPattern(url as URL, pattern))) {
          const advice = 'If the site was redesigned, refine the rule on one of them.';
          found.warnings.push(`Rule "${rule.name}" does not fit some pages at ${rule.pages.join(', ')}. ${advice}`);
        }
      }
      return found.claims.length > 0 ? { ...found, warnings: [] } : found;
    },
  };
}

function namesPlaces({ fields, lists }: RecordRule): boolean {
  return fields.some(({ role }) => role === 'name') || lists.some(namesPlaces);
}

/** Null where the rule has no business with the page. Saved files have no site, so only their structure tells. */
function minFitOn(url: URL, { pages, layouts }: SiteRule): number | null {
  if (pages.some((pattern) => (layouts.length === 0 ? fitsPattern : sharesSite)(url, pattern))) return MIN_FIT.ownSite;
  if (url.protocol === 'file:') return layouts.length > 0 ? MIN_FIT.elsewhere : null;
  const isTelling = layouts.length > 0 && layouts.every(({ length }) => length >= MIN_LANDMARKS_ELSEWHERE);
  return pages.length === 0 && isTelling ? MIN_FIT.elsewhere : null;
}

/** An edited path can fail on one page's values, which must not end a run. */
function tryReading(read: (page: Page) => RuleReading, page: Page): RuleReading {
  try {
    return read(page);
  } catch (error) {
    if (!(error instanceof ToposcoutError)) throw error;
    return { records: [], nextUrls: [], fit: 0, filled: 0, problem: error.message };
  }
}

/** A site's articles share the frame and heading of its directory pages, but none of their other fields. */
function isFullEnough({ fields, each, lists }: SiteRule, { records }: RuleReading): boolean {
  if (each.length > 0 || fields.length + lists.length === 1) return true;
  return records[0].fields.filter(Boolean).length + records[0].lists.filter(({ length }) => length > 0).length > 1;
}

/** The place of an outer record is the parent of those nested in it. */
function placeRecords(rule: RecordRule, records: readonly ReadRecord[], parent: PlaceRecord['parent']): PlaceRecord[] {
  return records.flatMap(({ fields, lists }) => {
    const place: PlaceRecord = { parent };
    for (const [at, { role }] of rule.fields.entries()) {
      const field = fields[at];
      if (role === null || field === null) continue;
      place[role] = role === 'alias' && place.alias ? { ...field, text: `${place.alias.text}、${field.text}` } : field;
    }
    const inner = rule.lists.flatMap((list, at) => placeRecords(list, lists[at], place.name ?? place.parent));
    return place.name === undefined ? inner : [place, ...inner];
  });
}
