import type { Database } from '../db/database.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Timestamp } from '../domain/place.js';
import { formatRule, type SiteRule } from './rule.js';

interface StoredRule {
  rule: SiteRule;
  /** How many pages it was taught on; 0 for one that came from a file. */
  samples: number;
  updatedAt: Timestamp;
}

const RULE_NAME = /^[\p{L}\p{N}][\p{L}\p{N} _.-]{0,79}$/u;

/** Stored rules were checked on the way in. */
function ruleOf(body: string): SiteRule {
  const { format: _format, version: _version, ...rule } = JSON.parse(body);
  return rule;
}

export function listRules(db: Database): StoredRule[] {
  return db
    .sql<{ body: string; samples: number; updatedAt: Timestamp }>(
      `SELECT body, updated_at AS updatedAt, (SELECT count(*) FROM rule_samples WHERE rule_name = name) AS samples
       FROM rules ORDER BY name`,
    )
    .all()
    .map(({ body, ...rest }) => ({ rule: ruleOf(body), ...rest }));
}

export function findRule(db: Database, name: string): SiteRule | null {
  const body = db.sql<string>('SELECT body FROM rules WHERE name = ?').pluck().get(name);
  return body === undefined ? null : ruleOf(body);
}

/** @throws ToposcoutError if there is none of that name */
export function getRule(db: Database, name: string): SiteRule {
  const rule = findRule(db, name);
  if (rule !== null) return rule;
  throw new ToposcoutError('not-found', `There is no rule "${name}". "toposcout rules list" shows those there are.`);
}

/** Stores a rule under its name, in place of any that had it. The samples of that one stay. */
export function saveRule(db: Database, rule: SiteRule): void {
  if (!RULE_NAME.test(rule.name)) {
    const form = 'Use up to 80 letters, digits, spaces, dots, hyphens and underscores.';
    throw new ToposcoutError('invalid', `"${rule.name}" cannot be a rule's name. ${form}`);
  }
  db.sql(`INSERT INTO rules VALUES (@name, @body, @now) ON CONFLICT DO UPDATE SET body = @body, updated_at = @now`).run(
    { name: rule.name, body: formatRule(rule), now: new Date().toISOString() },
  );
}

/** @throws ToposcoutError if there is none of that name */
export function deleteRule(db: Database, name: string): void {
  getRule(db, name);
  db.sql('DELETE FROM rules WHERE name = ?').run(name);
}
