import type { Progress } from '../../domain/progress.js';
import { type Random, shuffleInPlace } from '../../domain/random.js';
import type { Embeddings } from './embedding.js';
import { type Matrix, Tape } from './tape.js';

/** All that a network learns. */
export interface Parameters {
  embeddings: Embeddings;
  weights: Readonly<Record<string, Matrix>>;
}

export interface Schedule {
  /** The held-back examples are scored after each round, and the rates fall to nothing over all of them. */
  rounds: number;
  examplesPerRound: number;
  examplesPerUpdate: number;
  /** Rounds without a better score before training stops. */
  patience: number;
  weightRate: number;
  embeddingRate: number;
}

interface Course<Example> {
  examples: readonly Example[];
  /** Puts an example's loss on the tape. */
  learn(tape: Tape, example: Example): void;
  /** Of the held-back examples; higher is better. */
  score(): number;
}

/** Trains in place, and leaves the parameters as they were after the best round. Returns the rounds run. */
export function train<Example>(
  parameters: Parameters,
  course: Course<Example>,
  schedule: Schedule,
  random: Random,
  progress?: Progress,
): number {
  const weights = Object.values(parameters.weights);
  const arrays = [parameters.embeddings.values, ...weights.map(({ values }) => values)];
  const optimiser = new Adam(weights);
  const total = schedule.rounds * schedule.examplesPerRound;
  let best = { score: Number.NEGATIVE_INFINITY, round: 0, arrays };
  let waiting: Example[] = [];
  let round = 0;
  while (round < schedule.rounds && round - best.round < schedule.patience) {
    for (let step = round * schedule.examplesPerRound; step < (round + 1) * schedule.examplesPerRound; step++) {
      if (waiting.length === 0) waiting = shuffleInPlace([...course.examples], random);
      const left = 1 - step / total;
      const tape = new Tape({ random, embeddingRate: schedule.embeddingRate * left });
      course.learn(tape, waiting.pop() as Example);
      tape.backward();
      if ((step + 1) % schedule.examplesPerUpdate === 0) optimiser.update(schedule.weightRate * left);
      progress?.('Training', step + 1, total);
    }
    round++;
    const score = course.score();
    if (score >= best.score) best = { score, round, arrays: arrays.map((values) => values.slice()) };
  }
  for (const [index, values] of arrays.entries()) values.set(best.arrays[index]);
  return round;
}

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;

class Adam {
  private readonly moments: { means: Float64Array; squares: Float64Array }[];
  private updates = 0;

  constructor(private readonly weights: readonly Matrix[]) {
    this.moments = weights.map(({ values: { length } }) => ({
      means: new Float64Array(length),
      squares: new Float64Array(length),
    }));
  }

  /** Also clears the gradients. */
  update(rate: number): void {
    this.updates++;
    const step = (rate * Math.sqrt(1 - SQUARE_DECAY ** this.updates)) / (1 - MEAN_DECAY ** this.updates);
    for (const [index, { values, gradient }] of this.weights.entries()) {
      const { means, squares } = this.moments[index];
      for (let at = 0; at < values.length; at++) {
        means[at] += (1 - MEAN_DECAY) * (gradient[at] - means[at]);
        squares[at] += (1 - SQUARE_DECAY) * (gradient[at] * gradient[at] - squares[at]);
        values[at] -= (step * means[at]) / (Math.sqrt(squares[at]) + 1e-8);
      }
      gradient.fill(0);
    }
  }
}
