import { probabilitiesOf } from './operations.js';
import type { Matrix, Tape } from './tape.js';

const TINY = 1e-12;

/**
 * Focal loss (Lin et al.), summed over the rows; a `focus` of 0 makes it cross-entropy.
 * A row whose class is negative is left out.
 */
export function focalLoss(
  tape: Tape,
  logits: Matrix,
  classes: ArrayLike<number>,
  classWeights: ArrayLike<number>,
  focus: number,
): number {
  const { rows, columns } = logits;
  const shares = probabilitiesOf(logits);
  const slopes = new Float64Array(rows);
  let loss = 0;
  for (let row = 0; row < rows; row++) {
    if (classes[row] < 0) continue;
    const right = Math.min(1 - TINY, Math.max(TINY, shares[row * columns + classes[row]]));
    const weight = classWeights[classes[row]] * (1 - right) ** focus;
    loss -= weight * Math.log(right);
    slopes[row] = weight * (1 - (focus * right * Math.log(right)) / (1 - right));
  }
  tape.record(() => {
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const at = row * columns + column;
        logits.gradient[at] += slopes[row] * (shares[at] - (column === classes[row] ? 1 : 0));
      }
    }
  });
  return loss;
}

/** The L1 norm of a graph whose weights are not negative, times `weight`. */
export function sparsityLoss(tape: Tape, graph: Matrix, weight: number): number {
  let total = 0;
  for (let at = 0; at < graph.values.length; at++) total += graph.values[at];
  tape.record(() => {
    for (let at = 0; at < graph.values.length; at++) graph.gradient[at] += weight;
  });
  return weight * total;
}
