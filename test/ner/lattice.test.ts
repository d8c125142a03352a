import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BEGIN, END, LABEL_COUNT, MIDDLE, OUTSIDE, SINGLE } from '../../src/ner/labels.js';
import { Lattice, PAIR_COUNT } from '../../src/ner/lattice.js';

const isOpen = (label) => label === BEGIN || label === MIDDLE;
const needsOpen = (label) => label === MIDDLE || label === END;

function everyPath(length) {
  let paths = [[]];
  for (let at = 0; at < length; at++) {
    paths = paths.flatMap((path) =>
      [OUTSIDE, BEGIN, MIDDLE, END, SINGLE]
        .filter((label) => isOpen(path.at(-1)) === needsOpen(label))
        .map((label) => [...path, label]),
    );
  }
  return paths.filter((path) => !isOpen(path.at(-1)));
}

const score = fc.double({ min: -4, max: 4, noNaN: true });
const scores = (count) => fc.array(score, { minLength: count, maxLength: count });
const problems = fc.record({
  emissions: fc.array(scores(LABEL_COUNT), { minLength: 1, maxLength: 6 }),
  transitions: scores(PAIR_COUNT),
});

function solve({ emissions, transitions }) {
  const lattice = new Lattice(emissions.length);
  lattice.setTransitionScores(transitions);
  lattice.potentials.set(emissions.flat().map(Math.exp));
  const scoreOf = (path) =>
    path.reduce(
      (sum, label, at) => sum + emissions[at][label] + transitions[(path[at - 1] ?? OUTSIDE) * LABEL_COUNT + label],
      0,
    );
  return { lattice, scoreOf, length: emissions.length, paths: everyPath(emissions.length) };
}

test('Viterbi finds the best of all paths', () => {
  fc.assert(
    fc.property(problems, (problem) => {
      const { lattice, scoreOf, length, paths } = solve(problem);
      const best = new Uint8Array(length);
      lattice.bestPath(length, best);
      expect(paths).toContainEqual([...best]);
      expect(scoreOf([...best])).toBeCloseTo(Math.max(...paths.map(scoreOf)), 8);
    }),
    { seed: 1 },
  );
});

test('the partition, marginals and span probabilities are sums over all paths', () => {
  fc.assert(
    fc.property(problems, (problem) => {
      const { lattice, scoreOf, length, paths } = solve(problem);
      const mass = (holds) => paths.filter(holds).reduce((sum, path) => sum + Math.exp(scoreOf(path)), 0);
      const total = mass(() => true);
      lattice.sumPaths(length);
      expect(lattice.logPartition()).toBeCloseTo(Math.log(total), 8);
      for (let start = 0; start < length; start++) {
        for (let label = 0; label < LABEL_COUNT; label++) {
          expect(lattice.marginal(start, label)).toBeCloseTo(mass((path) => path[start] === label) / total, 8);
        }
        for (let end = start + 1; end <= length; end++) {
          const name = end - start === 1 ? [SINGLE] : [BEGIN, ...Array(end - start - 2).fill(MIDDLE), END];
          const expected = mass((path) => name.every((label, at) => path[start + at] === label)) / total;
          expect(lattice.spanProbability(start, end)).toBeCloseTo(expected, 8);
        }
      }
    }),
    { seed: 2, numRuns: 40 },
  );
});
