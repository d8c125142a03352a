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

interface Pair {
  from: Unit;
  to: Unit;
}

const SURE = 0.92;
/** Where only the names pair an old place with a new one, or nothing says what became of a place. */
const LIKELY = 0.75;

/** Puts a page's acts together: 撤销A and 以原A的行政区域为B的行政区域 are one renaming, not an end and a start. */
export function changesOf(acts: readonly PlacedAct[]): Change[] {
  const abolished = namesOf(acts, ['abolish', 'replace'], 'from');
  const created = namesOf(acts, ['create', 'replace', 'merge'], 'to');
  const stated = acts.flatMap((act) => statedBy(act, abolished));
  const changes = [...stated, ...withKinds(successions(acts, abolished, created))].filter(
    ({ from, to }) => from?.name !== to?.name,
  );
  const lasting = changes.filter(({ kind }) => kind !== 'transfer');
  const continued = new Set([...created, ...lasting.map(({ from }) => from?.name)]);
  const continuing = new Set([...abolished, ...lasting.map(({ to }) => to?.name)]);
  for (const act of acts.filter(({ verb }) => ['abolish', 'create', 'replace', 'name'].includes(verb))) {
    for (const from of act.from) {
      if (!continued.has(from.name)) changes.push({ kind: 'abolish', from, to: null, act, confidence: LIKELY });
    }
    for (const to of act.to) {
      if (!continuing.has(to.name))
        changes.push({ kind: 'create', from: null, to, act, confidence: act.verb === 'name' ? SURE : LIKELY });
    }
  }
  return changes;
}

function namesOf(acts: readonly Act[], verbs: readonly Act['verb'][], side: 'from' | 'to'): Set<string> {
  return new Set(acts.flatMap((act) => (verbs.includes(act.verb) ? act[side].map(({ name }) => name) : [])));
}

function pairsOf(act: Act): Pair[] {
  return act.from.flatMap((from) => act.to.map((to) => ({ from, to })));
}

/** The changes that one act states in full. */
function statedBy(act: PlacedAct, abolished: ReadonlySet<string>): Change[] {
  const change = (kind: ChangeKind, pair: Pair): Change => ({ kind, ...pair, act, confidence: SURE });
  if (act.verb === 'rename') {
    return act.from.length === act.to.length
      ? act.from.map((from, at) => change('rename', { from, to: act.to[at] }))
      : [];
  }
  if (act.verb === 'split') return act.from.length === 1 ? pairsOf(act).map((pair) => change('split', pair)) : [];
  if (!['merge', 'absorb', 'transfer'].includes(act.verb) || act.to.length !== 1) return [];
  return pairsOf(act).map((pair) => {
    const ends = act.verb === 'merge' || abolished.has(pair.from.name) || (act.verb === 'absorb' && isPeer(pair));
    return change(ends ? 'merge' : 'transfer', pair);
  });
}

/** Who takes over from each abolished place: whoever gets its area, else whoever is set up in its stead. */
function successions(
  acts: readonly PlacedAct[],
  abolished: ReadonlySet<string>,
  created: ReadonlySet<string>,
): Change[] {
  const found: Change[] = [];
  const add = (act: PlacedAct, pairs: readonly Pair[], confidence: number): void => {
    for (const pair of pairs) found.push({ kind: 'rename', ...pair, act, confidence });
  };
  for (const act of acts.filter(({ verb, to }) => verb === 'inherit' && to.length === 1)) {
    // A place that lends some of its area to another, and lives on, has no successor.
    add(
      act,
      pairsOf(act).filter((pair) => abolished.has(pair.from.name) || (created.has(pair.to.name) && isPeer(pair))),
      SURE,
    );
  }
  const inherited = new Set(found.map(({ from }) => from?.name));
  for (const act of acts.filter(({ verb }) => verb === 'replace')) {
    const pairs = replacements(act).filter(({ from }) => act.from.length === 1 || !inherited.has(from.name));
    add(act, pairs, act.from.length === 1 || act.to.length === 1 ? SURE : LIKELY);
  }
  const paired = new Set(found.map(({ from }) => from?.name));
  const newcomers = new Map(
    acts.flatMap(({ verb, to, blockIndex }) =>
      verb === 'create' ? to.map((unit) => [unit.name.slice(0, 2), { ...unit, blockIndex }] as const) : [],
    ),
  );
  for (const act of acts.filter(({ verb }) => verb === 'abolish')) {
    for (const from of act.from) {
      const to = newcomers.get(from.name.slice(0, 2));
      if (to !== undefined && !paired.has(from.name) && sharesStem({ from, to })) add(act, [{ from, to }], LIKELY);
    }
  }
  return found;
}

function replacements(act: Act): Pair[] {
  const pairs = pairsOf(act);
  if (act.from.length > 1 && act.to.length > 1) return pairs.filter(sharesStem);
  // 撤销延安地区和县级延安市,设立地级延安市: the prefecture becomes the city, and the old city something else.
  const prefectures = pairs.filter(({ from }) => isPrefecture(from));
  return prefectures.length > 0 ? prefectures : pairs;
}

/** Several places with one successor merge; one with several is split. */
function withKinds(changes: readonly Change[]): Change[] {
  const successors = new Map<string | undefined, Set<string | undefined>>();
  const forerunners = new Map<string | undefined, Set<string | undefined>>();
  for (const { from, to } of changes) {
    successors.set(from?.name, (successors.get(from?.name) ?? new Set()).add(to?.name));
    forerunners.set(to?.name, (forerunners.get(to?.name) ?? new Set()).add(from?.name));
  }
  return changes.map((change) => {
    if (successors.get(change.from?.name)?.size !== 1) return { ...change, kind: 'split' };
    return forerunners.get(change.to?.name)?.size === 1 ? change : { ...change, kind: 'merge' };
  });
}

/** A township that is 并入 a county has moved; one that is 并入 a township has ended. */
function isPeer({ from, to }: Pair): boolean {
  return tierOf(from) <= tierOf(to);
}

function tierOf({ name }: Unit): number {
  if (/(?:村|社区|嘎查)$/.test(name)) return 3;
  return /[省市县区旗盟州]$/.test(name) ? 1 : 2;
}

function isPrefecture({ name }: Unit): boolean {
  return /(?:地区|盟)$/.test(name);
}

/** 围场县 and 围场满族蒙古族自治县. */
function sharesStem({ from, to }: Pair): boolean {
  const stem = from.name.replace(/(?<=..)(?:地区|街道|社区|[市县区旗镇乡村])$/, '');
  return to.name.startsWith(stem) && /^(?:.|街道|社区|.*族.*)?$/.test(to.name.slice(stem.length));
}
