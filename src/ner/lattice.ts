import * as labels from './labels.js';

// V8 folds a module's own constants into hot loops, but loads imported ones at every use.
const { BEGIN, END, LABEL_COUNT, MIDDLE, OUTSIDE, SINGLE } = labels;

// Only 13 of the 25 pairs of labels can follow each other, so the passes name them instead of looping.
const OO = OUTSIDE * LABEL_COUNT + OUTSIDE;
const OB = OUTSIDE * LABEL_COUNT + BEGIN;
const OS = OUTSIDE * LABEL_COUNT + SINGLE;
const BM = BEGIN * LABEL_COUNT + MIDDLE;
const BE = BEGIN * LABEL_COUNT + END;
const MM = MIDDLE * LABEL_COUNT + MIDDLE;
const ME = MIDDLE * LABEL_COUNT + END;
const EO = END * LABEL_COUNT + OUTSIDE;
const EB = END * LABEL_COUNT + BEGIN;
const ES = END * LABEL_COUNT + SINGLE;
const SO = SINGLE * LABEL_COUNT + OUTSIDE;
const SB = SINGLE * LABEL_COUNT + BEGIN;
const SS = SINGLE * LABEL_COUNT + SINGLE;
const POSSIBLE_PAIRS = [OO, OB, OS, BM, BE, MM, ME, EO, EB, ES, SO, SB, SS];

export const PAIR_COUNT = LABEL_COUNT * LABEL_COUNT;

/**
 * Inference over one run of characters, in buffers that are reused. Potentials are the exponentials of scores; a
 * potential of 0 forbids a label. The run is taken to follow an OUTSIDE character, and no name is open at its end.
 */
export class Lattice {
  /** To be filled by the caller, at `position * LABEL_COUNT + label`. */
  readonly potentials: Float64Array;
  /** At `from * LABEL_COUNT + to`. */
  private readonly transitions = new Float64Array(PAIR_COUNT);
  /** Scaled so that each position's values add up to 1; `scales` holds the factors. */
  private readonly forward: Float64Array;
  private readonly backward: Float64Array;
  private readonly scales: Float64Array;
  private readonly cameFrom: Uint8Array;
  private length = 0;

  constructor(capacity: number) {
    this.potentials = new Float64Array(capacity * LABEL_COUNT);
    this.forward = new Float64Array(capacity * LABEL_COUNT);
    this.backward = new Float64Array(capacity * LABEL_COUNT);
    this.scales = new Float64Array(capacity + 1);
    this.cameFrom = new Uint8Array(capacity * LABEL_COUNT);
  }

  setTransitionScores(scores: ArrayLike<number>): void {
    for (const pair of POSSIBLE_PAIRS) this.transitions[pair] = Math.exp(scores[pair]);
  }

  /** The forward and backward passes, which every probability below needs first. */
  sumPaths(length: number): void {
    const { potentials, transitions: t, forward, backward, scales } = this;
    this.length = length;
    let o = 1;
    let b = 0;
    let m = 0;
    let e = 0;
    let s = 0;
    for (let at = 0, row = 0; at < length; at++, row += LABEL_COUNT) {
      const toO = (o * t[OO] + e * t[EO] + s * t[SO]) * potentials[row + OUTSIDE];
      const toB = (o * t[OB] + e * t[EB] + s * t[SB]) * potentials[row + BEGIN];
      const toS = (o * t[OS] + e * t[ES] + s * t[SS]) * potentials[row + SINGLE];
      const toM = (b * t[BM] + m * t[MM]) * potentials[row + MIDDLE];
      const toE = (b * t[BE] + m * t[ME]) * potentials[row + END];
      const scale = 1 / (toO + toB + toM + toE + toS);
      scales[at] = scale;
      forward[row + OUTSIDE] = o = toO * scale;
      forward[row + BEGIN] = b = toB * scale;
      forward[row + MIDDLE] = m = toM * scale;
      forward[row + END] = e = toE * scale;
      forward[row + SINGLE] = s = toS * scale;
    }
    scales[length] = o = e = s = 1 / (o + e + s);
    b = m = 0;
    for (let at = length - 1, row = at * LABEL_COUNT; at >= 0; at--, row -= LABEL_COUNT) {
      const scale = scales[at];
      backward[row + OUTSIDE] = o;
      backward[row + BEGIN] = b;
      backward[row + MIDDLE] = m;
      backward[row + END] = e;
      backward[row + SINGLE] = s;
      const viaO = o * potentials[row + OUTSIDE] * scale;
      const viaB = b * potentials[row + BEGIN] * scale;
      const viaM = m * potentials[row + MIDDLE] * scale;
      const viaE = e * potentials[row + END] * scale;
      const viaS = s * potentials[row + SINGLE] * scale;
      o = t[OO] * viaO + t[OB] * viaB + t[OS] * viaS;
      e = t[EO] * viaO + t[EB] * viaB + t[ES] * viaS;
      s = t[SO] * viaO + t[SB] * viaB + t[SS] * viaS;
      b = t[BM] * viaM + t[BE] * viaE;
      m = t[MM] * viaM + t[ME] * viaE;
    }
  }

  /** The logarithm of the sum over all paths; not finite where the potentials leave no path. */
  logPartition(): number {
    let sum = 0;
    for (let at = 0; at <= this.length; at++) sum -= Math.log(this.scales[at]);
    return sum;
  }

  marginal(at: number, label: number): number {
    return this.forward[at * LABEL_COUNT + label] * this.backward[at * LABEL_COUNT + label];
  }

  /** The probability that exactly these characters are one name. */
  spanProbability(start: number, end: number): number {
    if (end - start === 1) return this.marginal(start, SINGLE);
    let probability = this.forward[start * LABEL_COUNT + BEGIN];
    for (let at = start + 1, from = BEGIN; at < end; at++, from = MIDDLE) {
      const to = at === end - 1 ? END : MIDDLE;
      probability *=
        this.transitions[from * LABEL_COUNT + to] * this.potentials[at * LABEL_COUNT + to] * this.scales[at];
    }
    return probability * this.backward[(end - 1) * LABEL_COUNT + END];
  }

  /** Adds `factor` times the expected number of each transition to `counts`. */
  addExpectedTransitions(counts: Float64Array, factor: number): void {
    const { potentials, transitions, forward, backward, scales, length } = this;
    for (let to = 0; to < LABEL_COUNT; to++) counts[OUTSIDE * LABEL_COUNT + to] += factor * this.marginal(0, to);
    for (const pair of POSSIBLE_PAIRS) {
      const to = pair % LABEL_COUNT;
      const from = (pair - to) / LABEL_COUNT;
      let sum = 0;
      for (let at = 1, row = LABEL_COUNT; at < length; at++, row += LABEL_COUNT) {
        sum += forward[row - LABEL_COUNT + from] * potentials[row + to] * backward[row + to] * scales[at];
      }
      counts[pair] += factor * sum * transitions[pair];
    }
  }

  /** Writes the most probable labels to `path` (Viterbi). */
  bestPath(length: number, path: Uint8Array): void {
    const { potentials, transitions: t, cameFrom } = this;
    let o = 1;
    let b = 0;
    let m = 0;
    let e = 0;
    let s = 0;
    for (let row = 0; row < length * LABEL_COUNT; row += LABEL_COUNT) {
      const toO = this.bestClosed(row + OUTSIDE, o * t[OO], e * t[EO], s * t[SO]);
      const toB = this.bestClosed(row + BEGIN, o * t[OB], e * t[EB], s * t[SB]);
      const toS = this.bestClosed(row + SINGLE, o * t[OS], e * t[ES], s * t[SS]);
      cameFrom[row + MIDDLE] = b * t[BM] > m * t[MM] ? BEGIN : MIDDLE;
      cameFrom[row + END] = b * t[BE] > m * t[ME] ? BEGIN : MIDDLE;
      const toM = Math.max(b * t[BM], m * t[MM]) * potentials[row + MIDDLE];
      const toE = Math.max(b * t[BE], m * t[ME]) * potentials[row + END];
      const scale = 1 / (toO + toB + toM + toE + toS);
      o = toO * scale;
      b = toB * scale;
      m = toM * scale;
      e = toE * scale;
      s = toS * scale;
    }
    let label = o >= e && o >= s ? OUTSIDE : e >= s ? END : SINGLE;
    for (let at = length - 1; at >= 0; at--) {
      path[at] = label;
      label = cameFrom[at * LABEL_COUNT + label];
    }
  }

  /** The best way into a cell from the three labels that leave no name open. */
  private bestClosed(cell: number, viaO: number, viaE: number, viaS: number): number {
    const best = Math.max(viaO, viaE, viaS);
    this.cameFrom[cell] = best === viaO ? OUTSIDE : best === viaE ? END : SINGLE;
    return best * this.potentials[cell];
  }
}
