import { MAX_RUN_LENGTH } from './characters.js';
import type { FeatureList } from './features.js';
import { LABEL_COUNT, OUTSIDE } from './labels.js';
import { Lattice, PAIR_COUNT } from './lattice.js';

export interface Weights {
  /** At `slot * LABEL_COUNT + label`. */
  emissions: Float32Array;
  /** At `from * LABEL_COUNT + to`. */
  transitions: Float64Array;
}

/** Keeps potentials within floating point, whatever the weights are. */
export const MAX_SCORE = 40;

/** The loss of one run and its gradient. The loss is minus the log of the summed probability of all allowed paths. */
export class Gradient {
  /** By the score of each label at each character, which is also the gradient of each of that character's features. */
  readonly byScore = new Float64Array(MAX_RUN_LENGTH * LABEL_COUNT);
  readonly byTransition = new Float64Array(PAIR_COUNT);
  private readonly lattice = new Lattice(MAX_RUN_LENGTH);

  /** `missCost` is added to OUTSIDE's score inside each name, so that the name must win by that margin. */
  constructor(private readonly missCost = 0) {}

  /** Returns the loss, which is not finite where `allowed` leaves no path. */
  compute(weights: Weights, features: FeatureList, allowed: Uint8Array): number {
    const { lattice } = this;
    this.byScore.fill(0, 0, features.length * LABEL_COUNT);
    this.byTransition.fill(0);
    lattice.setTransitionScores(weights.transitions);
    this.fillPotentials(weights.emissions, features);
    this.scaleForbidden(allowed, Math.exp(this.missCost), 1);
    const logOfAll = this.addExpectations(features.length, 1);
    this.scaleForbidden(allowed, 0, 0);
    return logOfAll - this.addExpectations(features.length, -1);
  }

  private scaleForbidden(allowed: Uint8Array, outsideFactor: number, nameFactor: number): void {
    const { potentials } = this.lattice;
    for (let at = 0; at < allowed.length; at++) {
      for (let label = 0; label < LABEL_COUNT; label++) {
        if ((allowed[at] & (1 << label)) !== 0) continue;
        potentials[at * LABEL_COUNT + label] *= label === OUTSIDE ? outsideFactor : nameFactor;
      }
    }
  }

  private fillPotentials(emissions: Float32Array, { length, slots, ends }: FeatureList): void {
    const { potentials } = this.lattice;
    for (let at = 0, feature = 0; at < length; at++) {
      let outside = 0;
      let begin = 0;
      let middle = 0;
      let end = 0;
      let single = 0;
      for (; feature < ends[at]; feature++) {
        const row = slots[feature] * LABEL_COUNT;
        outside += emissions[row];
        begin += emissions[row + 1];
        middle += emissions[row + 2];
        end += emissions[row + 3];
        single += emissions[row + 4];
      }
      const row = at * LABEL_COUNT;
      potentials[row] = 1;
      potentials[row + 1] = potentialOf(begin - outside);
      potentials[row + 2] = potentialOf(middle - outside);
      potentials[row + 3] = potentialOf(end - outside);
      potentials[row + 4] = potentialOf(single - outside);
    }
  }

  private addExpectations(length: number, factor: number): number {
    const { lattice, byScore } = this;
    lattice.sumPaths(length);
    for (let at = 0; at < length; at++) {
      for (let label = 0; label < LABEL_COUNT; label++) {
        byScore[at * LABEL_COUNT + label] += factor * lattice.marginal(at, label);
      }
    }
    lattice.addExpectedTransitions(this.byTransition, factor);
    return lattice.logPartition();
  }
}

function potentialOf(score: number): number {
  return Math.exp(Math.max(-MAX_SCORE, Math.min(MAX_SCORE, score)));
}
