import { join } from 'node:path';
import { expect, test } from 'vitest';
import { characterFeatures, trainCrfsuite } from '../../bench/support/crfsuite.js';
import { parseMarked } from '../../bench/training/labelled.js';
import { pick, seededRandom } from '../../src/domain/random.js';
import { buildDictionary } from '../../src/ner/dictionary.js';
import { Gradient } from '../../src/ner/gradient.js';
import { allowedLabels, LABEL_COUNT } from '../../src/ner/labels.js';
import { PAIR_COUNT } from '../../src/ner/lattice.js';
import { judge, scoresOf } from '../../src/ner/score.js';
import { CrfTagger } from '../../src/ner/tagger.js';
import { trainModel } from '../../src/ner/train.js';
import { scratchFolder } from '../support/scratch.js';

test.each([
  [
    'full',
    [
      { start: 1, end: 4, kind: 'place' },
      { start: 4, end: 5, kind: 'place' },
    ],
  ],
  [
    'partial',
    [
      { start: 0, end: 2, kind: 'unsure' },
      { start: 3, end: 7, kind: 'chain' },
    ],
  ],
])('the gradient matches finite differences with %s labels', (_, spans) => {
  const random = seededRandom(1);
  const length = 7;
  const slotCount = 6;
  const features = {
    length,
    slots: Int32Array.from({ length: 3 * length }, () => random() * slotCount),
    ends: Int32Array.from({ length }, (_, at) => 3 * (at + 1)),
  };
  const weights = {
    emissions: Float32Array.from({ length: slotCount * LABEL_COUNT }, () => random() - 0.5),
    transitions: Float64Array.from({ length: PAIR_COUNT }, () => random() - 0.5),
  };
  const allowed = allowedLabels({ text: '甲'.repeat(length), spans });
  const gradient = new Gradient(1);
  expect(gradient.compute(weights, features, allowed)).toBeGreaterThan(0);
  const analytic = { emissions: new Float64Array(weights.emissions.length), transitions: gradient.byTransition };
  features.slots.forEach((slot, feature) => {
    for (let label = 0; label < LABEL_COUNT; label++) {
      analytic.emissions[slot * LABEL_COUNT + label] += gradient.byScore[Math.floor(feature / 3) * LABEL_COUNT + label];
    }
  });
  const probe = new Gradient(1);
  const step = 2 ** -10;
  for (const [part, values] of Object.entries(weights)) {
    values.forEach((value, at) => {
      const [above, below] = [step, -step].map((offset) => {
        values[at] = value + offset;
        return probe.compute(weights, features, allowed);
      });
      values[at] = value;
      expect(analytic[part][at]).toBeCloseTo((above - below) / (2 * step), 3);
    });
  }
});

const NO_WORDS = buildDictionary(new Map());

function toySentences(count, seed) {
  const random = seededRandom(seed);
  const stem = () => pick([...'青白红黄金石松柳杨梅'], random) + pick([...'溪田林泉岗桥塘坪沟湾'], random);
  const frames = [
    '我们住在[@镇][@村]附近',
    '从[@镇]出发向北走',
    '[@县][@镇]今天下雨',
    '他画了@和小鸟',
    '[@村]以东是农田',
  ];
  return Array.from({ length: count }, () => parseMarked(pick(frames, random).replaceAll('@', stem)));
}

test('agrees with crfsuite on a small common task', () => {
  const training = toySentences(200, 1);
  const ours = new CrfTagger(trainModel(training, NO_WORDS), '');
  const theirs = trainCrfsuite(training, join(scratchFolder(), 'crfsuite.model'));
  const agreed = toySentences(100, 2).filter(({ text }) => {
    const labels = theirs.tag(characterFeatures(text)).join('');
    const expected = [...labels.matchAll(/BM*E|S/g)].map((match) => [match.index, match.index + match[0].length]);
    return String(ours.tag(text).map(({ start, end }) => [start, end])) === String(expected);
  });
  expect(agreed.length).toBeGreaterThanOrEqual(98);
});

test('a corpus that joins chains does no harm as chains, and harm as names', () => {
  const joined = (kind) =>
    toySentences(400, 3).map(({ text, spans }) => ({
      text,
      spans: spans.slice(0, 1).map(({ start }) => ({ start, end: spans.at(-1).end, kind })),
    }));
  const f1With = (kind) => {
    const tagger = new CrfTagger(trainModel([...toySentences(40, 4), ...joined(kind)], NO_WORDS), '');
    return scoresOf(toySentences(100, 5).map((sentence) => judge(tagger, sentence))).f1;
  };
  expect(f1With('chain')).toBeGreaterThan(0.97);
  expect(f1With('place')).toBeLessThan(0.7);
});
