import { probabilitiesOf } from '../network/operations.js';
import type { Matrix } from '../network/tape.js';

const SCALES = [0.25, 0.35, 0.5, 0.7, 1];

export interface Calibration {
  /** What to multiply the logits by, for confidences to match how often the filter is right. */
  scale: number;
  /** The squared error of the probabilities at that scale. It moves smoothly where accuracy would jump. */
  error: number;
}

export function calibrationOf(answers: readonly { logits: Matrix; label: number }[]): Calibration {
  const trials = SCALES.map((scale) => {
    let error = 0;
    for (const { logits, label } of answers) {
      const shares = probabilitiesOf({ ...logits, values: logits.values.map((value) => value * scale) });
      error += shares.reduce((sum, share, at) => sum + (share - Number(at === label)) ** 2, 0);
    }
    return { scale, error };
  });
  return trials.reduce((best, trial) => (trial.error < best.error ? trial : best));
}
