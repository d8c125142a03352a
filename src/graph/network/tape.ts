import type { Random } from '../../domain/random.js';

/** Row by row. `gradient` is empty where nothing is being learnt. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float64Array;
  readonly gradient: Float64Array;
}

const NO_GRADIENT = new Float64Array(0);

export function zeroWeights(rows: number, columns: number): Matrix {
  return { rows, columns, values: new Float64Array(rows * columns), gradient: new Float64Array(rows * columns) };
}

/** Glorot's uniform start, which keeps a layer's output about as large as its input. */
export function randomWeights(rows: number, columns: number, random: Random): Matrix {
  const weights = zeroWeights(rows, columns);
  const limit = Math.sqrt(6 / (rows + columns));
  for (let at = 0; at < weights.values.length; at++) weights.values[at] = (2 * random() - 1) * limit;
  return weights;
}

export interface Lesson {
  /** Decides what dropout hides; null hides nothing. */
  random: Random | null;
  /** Embeddings move during the backward pass, as only a page's own few rows have a gradient. */
  embeddingRate: number;
}

/** Reverse-mode differentiation: each operation leaves here the step that carries its gradient back. */
export class Tape {
  private readonly steps: (() => void)[] = [];

  /** Without a lesson, nothing is recorded. */
  constructor(readonly lesson: Lesson | null = null) {}

  matrix(rows: number, columns: number): Matrix {
    if (this.lesson) return zeroWeights(rows, columns);
    return { rows, columns, values: new Float64Array(rows * columns), gradient: NO_GRADIENT };
  }

  record(step: () => void): void {
    if (this.lesson) this.steps.push(step);
  }

  /** Adds the gradient of the sum of all losses on the tape to the weights. */
  backward(): void {
    for (let at = this.steps.length - 1; at >= 0; at--) this.steps[at]();
  }
}
