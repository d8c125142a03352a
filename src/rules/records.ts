import type { ReadRecord } from './apply.js';
import type { RecordRule } from './rule.js';

/** A record as users get it: text by key, null for a missing field, and nested lists under their keys. */
interface PlainRecord {
  [key: string]: string | null | PlainRecord[];
}

export function plainRecords(rule: RecordRule, records: readonly ReadRecord[]): PlainRecord[] {
  return records.map(({ fields, lists }) =>
    Object.fromEntries([
      ...rule.fields.map(({ key }, at) => [key, fields[at]?.text ?? null]),
      ...rule.lists.map((list, at) => [list.key, plainRecords(list, lists[at])]),
    ]),
  );
}

/** The keys of all fields, those of nested lists as `list.field`. */
export function fieldKeys({ fields, lists }: RecordRule): string[] {
  return [
    ...fields.map(({ key }) => key),
    ...lists.flatMap((list) => fieldKeys(list).map((key) => `${list.key}.${key}`)),
  ];
}

/** One row for each innermost record, in the order of `fieldKeys`, with the fields around it repeated. */
export function flatRows(rule: RecordRule, records: readonly ReadRecord[]): (string | null)[][] {
  const blanks = rule.lists.map((list) => fieldKeys(list).map(() => null));
  return records.flatMap(({ fields, lists }) => {
    const own = fields.map((field) => field?.text ?? null);
    const rows = rule.lists.flatMap((list, at) =>
      flatRows(list, lists[at]).map((inner) => [
        ...own,
        ...blanks.flatMap((blank, other) => (other === at ? inner : blank)),
      ]),
    );
    return rows.length > 0 ? rows : [[...own, ...blanks.flat()]];
  });
}
