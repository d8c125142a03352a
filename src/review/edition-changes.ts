import { nameKey } from '../text/fold.js';

/** One entry of one edition of a code list. */
export interface Listing {
  /** Only the editions of one series are compared, as publishers spell names differently. */
  series: string;
  /** A date or year; later editions sort later. */
  edition: string;
  code: string;
  /** The code of the division whose list it is in. */
  listCode: string;
  name: string;
}

export interface EditionChange<Entry extends Listing> {
  kind: 'rename' | 'transfer' | 'abolish';
  earlier: Entry;
  /** What it became; for an abolition, the first entry of the list that it is gone from. */
  later: Entry;
  /** Its entries in the earlier edition and all before. */
  superseded: Entry[];
}

/** With less of the earlier list in the later one, that one was likely read only in part. */
const MIN_SHARE_KEPT = 0.5;

/** What changed from each edition of a list to the next that was read. A list that only one edition has says nothing. */
export function compareEditions<Entry extends Listing>(listings: readonly Entry[]): EditionChange<Entry>[] {
  const namesakes = groupBy(listings, ({ series, name }) => `${series}|${coreName(name)}`);
  const namesakesOf = (entry: Entry): Entry[] => namesakes.get(`${entry.series}|${coreName(entry.name)}`) ?? [];
  const changes: EditionChange<Entry>[] = [];
  for (const list of groupBy(listings, ({ series, listCode }) => `${series}|${listCode}`).values()) {
    const editions = [...groupBy(list, ({ edition }) => edition)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, entries]) => new Map(entries.map((entry) => [entry.code, entry])));
    for (const [at, after] of editions.slice(1).entries()) {
      const before = [...editions[at].values()];
      const [first] = after.values();
      const isWhole = before.filter(({ code }) => after.has(code)).length >= before.length * MIN_SHARE_KEPT;
      for (const earlier of before) {
        const sameCode = after.get(earlier.code);
        if (sameCode !== undefined && nameKey(sameCode.name) === nameKey(earlier.name)) continue;
        const all = namesakesOf(earlier);
        const isNewCode = ({ code }: Entry): boolean =>
          !all.some((old) => old.edition === earlier.edition && old.code === code);
        const moved = all.filter((entry) => entry.edition === first.edition && isNewCode(entry));
        const change =
          changeOf(earlier, sameCode, moved) ??
          (isWhole && moved.length === 0 ? { kind: 'abolish' as const, later: first } : null);
        if (change === null || change.kind === 'same') continue;
        const isOwn = ({ code, edition, name }: Entry): boolean =>
          code === earlier.code && edition <= earlier.edition && name === earlier.name;
        changes.push({ kind: change.kind, earlier, later: change.later, superseded: all.filter(isOwn) });
      }
    }
  }
  return changes;
}

/** `moved` are the entries of the later edition that have its name under a code new to that name. */
function changeOf<Entry extends Listing>(
  earlier: Entry,
  sameCode: Entry | undefined,
  moved: readonly Entry[],
): { kind: 'rename' | 'transfer' | 'same'; later: Entry } | null {
  // A village that becomes a community (村委会 to 社区居委会) gets a new code too.
  const recoded = moved.find(({ listCode }) => listCode === earlier.listCode);
  const later = recoded ?? sameCode;
  if (later !== undefined) return { kind: nameKey(later.name) === nameKey(earlier.name) ? 'same' : 'rename', later };
  return moved.length === 1 ? { kind: 'transfer', later: moved[0] } : null;
}

const COMMITTEE = /(?:社区|村)?(?:[居村]民委员会|[居村]委会)$|(?:社区|村|街道(?:办事处)?|镇|乡)$/;

/** A name without the words for its kind of unit. */
function coreName(name: string): string {
  return nameKey(name).replace(COMMITTEE, '') || name;
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}
