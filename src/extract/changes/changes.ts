import type { ChangeKind } from '../../domain/claim.js';
import type { Act } from './acts.js';
import type { Unit } from './units.js';

export interface PlacedAct extends Act {
  blockIndex: number;
}

export interface Change {
  kind: ChangeKind;
  from: Unit | null;
  to: Unit | null;
  act: PlacedAct;
  confidence: number;
}

/** Where a notice lists several old and several new places, only a guess can pair them. */
const SURE = 0.92;
const LIKELY = 0.75;

/** Puts a page's acts together: 撤销A and 以原A的行政区域为B的行政区域 are one renaming, not an end and a start. */
export function changesOf(acts: readonly PlacedAct[]): Change[] {
  const names = (verbs: readonly Act['verb'][], side: 'from' | 'to'): Set<string> =>
    new Set(acts.flatMap((act) => (verbs.includes(act.verb) ? act[side].map(({ name }) => name) : [])));
  const abolished = names(['abolish', 'replace'], 'from');
  const created = names(['create', 'replace', 'merge'], 'to');
  const changes: Change[] = [];
  const successions: Change[] = [];
  const add = (list: Change[], kind: ChangeKind, act: PlacedAct, pairs: readonly Pair[], confidence = SURE): void => {
    for (const [from, to] of pairs) if (from?.name !== to?.name) list.push({ kind, from, to, act, confidence });
  };

  for (const act of acts) {
    const pairs = act.from.flatMap((from) => act.to.map((to): Pair => [from, to]));
    const ended = pairs.filter(([from]) => abolished.has((from as Unit).name));
    if (act.verb === 'rename') add(changes, 'rename', act, pairs.length === 1 ? pairs : []);
    else if (act.verb === 'merge') add(changes, 'merge', act, act.to.length === 1 ? pairs : []);
    else if (act.verb === 'split') add(changes, 'split', act, act.from.length === 1 ? pairs : []);
    else if (act.verb === 'inherit')
      add(
        successions,
        'rename',
        act,
        act.to.length === 1 ? pairs.filter(([from, to]) => isWhole(from, to, abolished, created)) : [],
      );
    else if (act.verb === 'absorb' || act.verb === 'transfer') {
      add(
        changes,
        'merge',
        act,
        act.to.length === 1
          ? pairs.filter((pair) => ended.includes(pair) || (act.verb === 'absorb' && isPeer(pair)))
          : [],
      );
      add(
        changes,
        'transfer',
        act,
        act.to.length === 1
          ? pairs.filter((pair) => !ended.includes(pair) && !(act.verb === 'absorb' && isPeer(pair)))
          : [],
      );
    }
  }
  const inherited = new Set(successions.map(({ from }) => from?.name));
  for (const act of acts.filter(({ verb }) => verb === 'replace')) {
    const isSure = act.from.length === 1 || act.to.length === 1;
    add(
      successions,
      'rename',
      act,
      replacements(act).filter(([from]) => (isSure && act.from.length === 1) || !inherited.has(from?.name)),
      isSure ? SURE : LIKELY,
    );
  }
  changes.push(...withKinds(successions));

  const [continued, continuing] = [
    new Set(changes.map(({ kind, from }) => kind !== 'transfer' && from?.name)),
    new Set(changes.map(({ kind, to }) => kind !== 'transfer' && to?.name)),
  ];
  for (const act of acts) {
    if (!['abolish', 'create', 'replace', 'name'].includes(act.verb)) continue;
    const gone = act.from.filter(({ name }) => !continued.has(name) && !created.has(name));
    const come = act.to.filter(({ name }) => !continuing.has(name) && !abolished.has(name));
    add(
      changes,
      'abolish',
      act,
      gone.map((from) => [from, null]),
      LIKELY,
    );
    add(
      changes,
      'create',
      act,
      come.map((to) => [null, to]),
      LIKELY,
    );
  }
  return changes;
}

type Pair = [from: Unit | null, to: Unit | null];

/** A place that lends only some of its area to another, and lives on, has not been succeeded. */
function isWhole(
  from: Unit | null,
  to: Unit | null,
  abolished: ReadonlySet<string>,
  created: ReadonlySet<string>,
): boolean {
  return abolished.has((from as Unit).name) || (created.has((to as Unit).name) && isPeer([from, to]));
}

/** A township that is 并入 a county has moved; one that is 并入 a township has ended. */
function isPeer([from, to]: Pair): boolean {
  return tierOf(from as Unit) <= tierOf(to as Unit);
}

function tierOf({ name }: Unit): number {
  if (/(?:村|社区|嘎查)$/.test(name)) return 3;
  return /(?:[镇乡]|街道|苏木|公社)$/.test(name) ? 2 : 1;
}

function replacements({ from, to }: Act): Pair[] {
  const pairs = from.flatMap((old) => to.map((successor): Pair => [old, successor]));
  const sameStem = pairs.filter(([old, successor]) => stemOf(old as Unit) === stemOf(successor as Unit));
  if (from.length > 1 && to.length > 1) return sameStem;
  // 撤销延安地区和县级延安市,设立地级延安市: the prefecture becomes the city, and the old city something else.
  const prefectures = pairs.filter(([old]) => /(?:地区|盟)$/.test((old as Unit).name));
  return prefectures.length > 0 && from.length > 1 ? prefectures : pairs;
}

function stemOf({ name }: Unit): string {
  return name.replace(/(?:地区|街道|社区|(?:.{1,4}族)*自治[县旗]|.)$/, '') || name;
}

/** Several places with one successor merge; one with several is split. */
function withKinds(successions: readonly Change[]): Change[] {
  const successors = new Map<string | undefined, Set<string | undefined>>();
  const forerunners = new Map<string | undefined, Set<string | undefined>>();
  for (const { from, to } of successions) {
    successors.set(from?.name, (successors.get(from?.name) ?? new Set()).add(to?.name));
    forerunners.set(to?.name, (forerunners.get(to?.name) ?? new Set()).add(from?.name));
  }
  return successions.map((change) => {
    const isMerger =
      forerunners.get(change.to?.name)?.size !== 1 ||
      change.act.from.some(
        ({ name, rank }) =>
          name === change.to?.name &&
          rank === change.to.rank &&
          change.act.from.length > 1 &&
          !/(?:地区|盟)$/.test(change.from?.name ?? ''),
      );
    return { ...change, kind: successors.get(change.from?.name)?.size !== 1 ? 'split' : isMerger ? 'merge' : 'rename' };
  });
}
