import type { Direction } from './location.js';

/**
 * How the target stands to the reference: the paper's six topological classes, with containment split by side,
 * and `near` for terms that give no bearing (附近, 上游, 对面).
 */
export type Topology = 'within' | 'contains' | 'touches' | 'disjoint' | 'crosses' | 'equals' | 'surrounds' | 'near';

/** Where a target lies as seen from a reference. `within` plus `NW` reads "in the north-west of". */
export interface RelativePosition {
  /** The words that state it, such as 东南 or 毗邻. */
  term: string;
  topology: Topology | null;
  direction: Direction | null;
  metres: number | null;
}
