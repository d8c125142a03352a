import type { PageNode, PageTree } from '../../page/tree.js';
import type { FoundPoint } from './found-point.js';
import { IN_PASSING, type Label, PLAIN, type PlacedLabel, PROMINENT, TITLE } from './labels.js';

/** A point on its way up the tree, with the best names met so far. */
interface Seeker {
  point: FoundPoint;
  tagged: Label | null;
  /** The best of all, which in a list may be a name that the tagger does not know. */
  any: Label | null;
  /** How many nodes have offered it names. */
  rounds: number;
}

/** What a subtree hands to its parent. */
interface Bundle {
  node: PageNode;
  labels: Label[];
  seekers: Seeker[];
  /** Its one place, `many`, or null where it holds no point. */
  holds: FoundPoint | 'many' | null;
}

interface Association {
  labels: Map<FoundPoint, Label>;
  /** The points that stand in a list, and so are not of the place that the page is about. */
  listed: Set<FoundPoint>;
}

// These bounds keep the work at each node constant for each child, and so the whole walk linear.
const MAX_LABELS = 6;
const MAX_SIBLINGS = 12;
const MAX_SEEKERS = 6;
const MAX_ROUNDS = 5;
/** The datums put one place up to this far apart. */
const DATUM_SPREAD_DEGREES = 0.02;

/**
 * Pairs points with names in one post-order walk. Each node offers the points that its children could not pair the
 * names in their nearest siblings, passing over those that conflict with the gazetteer, and hands the rest up. A point
 * climbs until it meets a title, or a node that holds other places too: the list that its entry belongs to.
 */
export function associate(
  tree: PageTree,
  points: readonly FoundPoint[],
  labels: readonly PlacedLabel[],
  fits: (label: Label, point: FoundPoint) => boolean,
): Association {
  const result: Association = { labels: new Map(), listed: new Set() };
  const handedUp = new Map<PageNode, Bundle[]>();
  const hand = (to: PageNode, bundle: Bundle): void => {
    const bundles = handedUp.get(to);
    if (bundles === undefined) handedUp.set(to, [bundle]);
    else bundles.push(bundle);
  };
  for (const point of points) {
    const seekers = [{ point, tagged: null, any: null, rounds: 0 }];
    hand(point.node, { node: point.node, labels: [], seekers, holds: point });
  }
  for (const { label, node } of labels) hand(node, { node, labels: [label], seekers: [], holds: null });

  const settle = ({ point, tagged, any }: Seeker, isEntry: boolean): void => {
    const label = isEntry ? any : tagged;
    if (label !== null) result.labels.set(point, label);
    if (isEntry) result.listed.add(point);
  };
  // In reverse document order, every node comes after all its descendants.
  for (let at = tree.length - 1; at >= 0; at--) {
    const node = tree[at];
    const bundles = handedUp.get(node)?.sort((a, b) => a.node.start - b.node.start);
    if (bundles === undefined) continue;
    handedUp.delete(node);
    const holds = bundles.reduce<Bundle['holds']>((held, bundle) => together(held, bundle.holds), null);
    const seekers: Seeker[] = [];
    const kinds = holds === 'many' ? countKinds(bundles) : null;
    for (const [index, bundle] of bundles.entries()) {
      if (bundle.seekers.length === 0) continue;
      const offered = labelsBeside(bundles, index, holds !== 'many');
      for (const seeker of bundle.seekers) {
        offer(seeker, offered, fits);
        const isOwnTitle = seeker.any?.standing === TITLE && (seeker.any.isTagged || seeker.point.node === node);
        if (isOwnTitle) settle(seeker, true);
        else if (kinds !== null) settle(seeker, (kinds.get(kindOf(bundle)) ?? 0) > 1);
        else if (node.parent === null || seekers.length === MAX_SEEKERS) settle(seeker, false);
        else seekers.push(seeker);
      }
    }
    if (node.parent === null) break;
    const kept = holds === 'many' ? [] : bundles.flatMap((bundle) => bundle.labels);
    hand(node.parent, {
      node,
      labels: kept.sort((a, b) => b.standing - a.standing).slice(0, MAX_LABELS),
      seekers,
      holds,
    });
  }
  return result;
}

function together(a: Bundle['holds'], b: Bundle['holds']): Bundle['holds'] {
  if (a === null || b === null) return a ?? b;
  if (a === 'many' || b === 'many') return 'many';
  const apartDegrees = Math.hypot(a.lon - b.lon, a.lat - b.lat);
  const isOtherForm = a.form !== b.form || a.datum !== b.datum;
  return apartDegrees <= (isOtherForm ? DATUM_SPREAD_DEGREES : 0) ? a : 'many';
}

/** The entries of a list are alike in their element and in the form of their point. */
function kindOf({ node, holds }: Bundle): string {
  return typeof holds === 'object' && holds !== null ? `${node.tag} ${holds.form}` : '';
}

function countKinds(bundles: readonly Bundle[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const kind of bundles.map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return counts;
}

/** The names before a bundle, nearest first, back to the previous point. In a list, what follows is the next entry's. */
function labelsBeside(bundles: readonly Bundle[], index: number, andAfter: boolean): Label[] {
  const labels: Label[] = [];
  for (const step of andAfter ? [-1, 1] : [-1]) {
    for (let at = index + step; Math.abs(at - index) <= MAX_SIBLINGS && bundles[at] !== undefined; at += step) {
      if (bundles[at].holds !== null && !andAfter) break;
      // Beside a row of a coordinate table stand only its header and other entries.
      if (bundles[at].node.tag === 'tr' && kindOf(bundles[index]) === 'tr table') break;
      for (const label of bundles[at].labels) {
        // A plain text after the point is a remark on it.
        const isRemark = step > 0 && label.standing === PLAIN && !label.isTagged;
        labels.push(isRemark ? { ...label, standing: IN_PASSING } : label);
      }
    }
  }
  return labels;
}

function offer(seeker: Seeker, labels: readonly Label[], fits: (label: Label, point: FoundPoint) => boolean): void {
  if (labels.length === 0 || ++seeker.rounds > MAX_ROUNDS) return;
  for (const label of labels) {
    const beatsAny = seeker.any === null || worthOf(label) > worthOf(seeker.any) || isEarlierEqual(label, seeker.any);
    const beatsTagged = label.isTagged && label.standing > (seeker.tagged?.standing ?? 0);
    if (!(beatsAny || beatsTagged) || !fits(label, seeker.point)) continue;
    if (beatsAny) seeker.any = label;
    if (beatsTagged) seeker.tagged = label;
  }
}

function worthOf({ standing, isTagged }: Label): number {
  return standing + (isTagged && standing < TITLE ? 0.5 : 0);
}

/** Among unknown texts of one standing, an entry's name comes first. */
function isEarlierEqual(label: Label, best: Label): boolean {
  const areAlike = !label.isTagged && !best.isTagged && label.standing === best.standing && label.standing <= PROMINENT;
  return areAlike && (label.blockIndex ?? 0) < (best.blockIndex ?? 0);
}
