import type { Matrix, Tape } from './tape.js';

/** Zeros in `left` cost nothing, so it also serves for sparse graphs and for the output of `relu`. */
export function multiply(tape: Tape, left: Matrix, right: Matrix): Matrix {
  const { rows, columns: inner, values: a } = left;
  const { columns, values: b } = right;
  const product = tape.matrix(rows, columns);
  const out = product.values;
  const used = new Int32Array(inner);
  for (let row = 0; row < rows; row++) {
    const start = row * inner;
    let count = 0;
    for (let k = 0; k < inner; k++) {
      used[count] = k;
      count += +(a[start + k] !== 0);
    }
    // Two sums at a time, in registers; an odd last column is simply summed twice.
    for (let column = 0; column < columns; column += 2) {
      const next = Math.min(column + 1, columns - 1);
      let sum = 0;
      let nextSum = 0;
      for (let at = 0; at < count; at++) {
        const k = used[at];
        sum += a[start + k] * b[k * columns + column];
        nextSum += a[start + k] * b[k * columns + next];
      }
      out[row * columns + column] = sum;
      out[row * columns + next] = nextSum;
    }
  }
  tape.record(() => multiplyBackward(left, right, product));
  return product;
}

/** A zero in `left` gets no gradient: it is a missing edge or a unit that was cut off, and would pass none on. */
function multiplyBackward(left: Matrix, right: Matrix, { rows, columns, gradient }: Matrix): void {
  const { columns: inner, values: a, gradient: toA } = left;
  const { values: b, gradient: toB } = right;
  for (let row = 0; row < rows; row++) {
    const at = row * columns;
    for (let k = 0; k < inner; k++) {
      const factor = a[row * inner + k];
      if (factor === 0) continue;
      let sum = 0;
      for (let column = 0, from = k * columns; column < columns; column++) {
        sum += gradient[at + column] * b[from + column];
        toB[from + column] += gradient[at + column] * factor;
      }
      toA[row * inner + k] += sum;
    }
  }
}

/** `left + factor * right`. A `right` of one row is added to every row. */
export function add(tape: Tape, left: Matrix, right: Matrix, factor = 1): Matrix {
  const sum = tape.matrix(left.rows, left.columns);
  const period = right.values.length;
  for (let start = 0; start < sum.values.length; start += period) {
    for (let at = 0; at < period; at++) sum.values[start + at] = left.values[start + at] + factor * right.values[at];
  }
  tape.record(() => {
    for (let start = 0; start < sum.values.length; start += period) {
      for (let at = 0; at < period; at++) {
        left.gradient[start + at] += sum.gradient[start + at];
        right.gradient[at] += factor * sum.gradient[start + at];
      }
    }
  });
  return sum;
}

/** The positive part. While learning, a share of the units is hidden and the others make up for it. */
export function relu(tape: Tape, input: Matrix, dropout = 0): Matrix {
  const output = tape.matrix(input.rows, input.columns);
  const random = dropout > 0 ? tape.lesson?.random : null;
  const scale = random ? 1 / (1 - dropout) : 1;
  for (let at = 0; at < input.values.length; at++) {
    // Without a branch on the sign, which the processor could not predict.
    output.values[at] = (scale * (input.values[at] + Math.abs(input.values[at]))) / 2;
    if (random && random() < dropout) output.values[at] = 0;
  }
  tape.record(() => {
    for (let at = 0; at < input.values.length; at++) {
      if (output.values[at] > 0) input.gradient[at] += scale * output.gradient[at];
    }
  });
  return output;
}

/** Rows `start` up to `end`, sharing their memory and so their gradient. */
export function rowsOf({ columns, values, gradient }: Matrix, start: number, end: number): Matrix {
  const [from, to] = [start * columns, end * columns];
  return { rows: end - start, columns, values: values.subarray(from, to), gradient: gradient.subarray(from, to) };
}

/** The same numbers in another shape. */
export function reshape({ values, gradient }: Matrix, rows: number, columns: number): Matrix {
  return { rows, columns, values, gradient };
}

export function constant(tape: Tape, rows: number, columns: number, values: ArrayLike<number>): Matrix {
  const matrix = tape.matrix(rows, columns);
  matrix.values.set(values);
  return matrix;
}

/** Turns the scores from `start` up to `end` into shares that sum to 1. */
export function softmaxInPlace(scores: Float64Array, start: number, end: number): void {
  let highest = Number.NEGATIVE_INFINITY;
  for (let at = start; at < end; at++) if (scores[at] > highest) highest = scores[at];
  let total = 0;
  for (let at = start; at < end; at++) {
    scores[at] = Math.exp(scores[at] - highest);
    total += scores[at];
  }
  for (let at = start; at < end; at++) scores[at] /= total;
}

/** Each row's class probabilities. */
export function probabilitiesOf({ rows, columns, values }: Matrix): Float64Array {
  const shares = values.slice();
  for (let row = 0; row < rows; row++) softmaxInPlace(shares, row * columns, (row + 1) * columns);
  return shares;
}
