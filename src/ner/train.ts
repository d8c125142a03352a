import type { Progress } from '../domain/progress.js';
import { type Random, seededRandom, shuffleInPlace } from '../domain/random.js';
import { endOfRun } from './characters.js';
import { Dictionary, type DictionaryArrays } from './dictionary.js';
import { type FeatureList, Features, SLOT_COUNT } from './features.js';
import { Gradient, type Weights } from './gradient.js';
import { allowedLabels, LABEL_COUNT, type LabelledText } from './labels.js';
import { PAIR_COUNT } from './lattice.js';
import { modelOf, type TaggerModel } from './model.js';

export interface TrainingOptions {
  passes?: number;
  /** How far to lean towards finding names. The default makes up for the names met in use being less familiar. */
  missCost?: number;
  /** Weights to go on from; they must belong to the same dictionary. */
  start?: Weights;
  progress?: Progress;
}

const DEFAULT_PASSES = 8;
const DEFAULT_MISS_COST = 2;
const LEARNING_RATE = 0.12;
/** Added to AdaGrad's sums, so that a feature's first small gradient makes no large step. */
const DAMPING = 0.3;
/** The share of features hidden at each step, so that no name is learnt from its spelling alone. */
const DROPOUT = 0.3;
const NEGLIGIBLE_GRADIENT = 0.003;

interface Run {
  text: string;
  allowed: Uint8Array;
}

function runsOf(labelled: LabelledText): Run[] {
  const allowed = allowedLabels(labelled);
  const runs: Run[] = [];
  for (let start = 0, end = 0; start < labelled.text.length; start = end) {
    end = endOfRun(labelled.text, start);
    runs.push({ text: labelled.text.slice(start, end), allowed: allowed.subarray(start, end) });
  }
  return runs;
}

/** Maximises the marginal likelihood of the labels by AdaGrad with dropout, and averages the later passes. */
export function trainModel(
  texts: readonly LabelledText[],
  dictionary: DictionaryArrays,
  { passes = DEFAULT_PASSES, start, missCost = start ? 0 : DEFAULT_MISS_COST, progress }: TrainingOptions = {},
): TaggerModel {
  const runs = texts.flatMap(runsOf);
  const random = seededRandom(1);
  const features = new Features(new Dictionary(dictionary));
  const gradient = new Gradient(missCost);
  const weights = emptyWeights();
  if (start) addWeights(weights, start, 1 / (1 - DROPOUT), 1);
  const optimiser = new AdaGrad(weights);
  const average = emptyWeights();
  const averagedPasses = Math.ceil(passes / 2);
  for (let pass = 0; pass < passes; pass++) {
    shuffleInPlace(runs, random).forEach(({ text, allowed }, index) => {
      if (index % 500 === 0) progress?.('Training', pass * runs.length + index, passes * runs.length);
      features.extract(text, 0, text.length);
      dropFeatures(features, random);
      // No path is left where the end of a run cuts through a name.
      if (Number.isFinite(gradient.compute(weights, features, allowed))) optimiser.step(features, gradient);
    });
    if (pass >= passes - averagedPasses)
      addWeights(average, weights, (1 - DROPOUT) / averagedPasses, 1 / averagedPasses);
  }
  progress?.('Training', passes * runs.length, passes * runs.length);
  return modelOf(average, dictionary);
}

function emptyWeights(): Weights {
  return { emissions: new Float32Array(SLOT_COUNT * LABEL_COUNT), transitions: new Float64Array(PAIR_COUNT) };
}

function addWeights(sum: Weights, { emissions, transitions }: Weights, emissionShare: number, pairShare: number): void {
  for (let at = 0; at < emissions.length; at++) sum.emissions[at] += emissions[at] * emissionShare;
  for (let at = 0; at < transitions.length; at++) sum.transitions[at] += transitions[at] * pairShare;
}

function dropFeatures({ length, slots, ends }: FeatureList, random: Random): void {
  // One draw a run: a feature is hidden at all of its characters or at none.
  const salt = Math.floor(random() * 2 ** 31);
  const threshold = DROPOUT * 2 ** 16;
  for (let at = 0, feature = 0, kept = 0; at < length; at++) {
    for (; feature < ends[at]; feature++) {
      if (Math.imul(slots[feature] ^ salt, 0x9e3779b1) >>> 16 >= threshold) slots[kept++] = slots[feature];
    }
    ends[at] = kept;
  }
}

class AdaGrad {
  private readonly slotSums = new Float32Array(SLOT_COUNT).fill(DAMPING);
  private readonly pairSums = new Float64Array(PAIR_COUNT).fill(DAMPING);

  constructor(private readonly weights: Weights) {}

  step({ length, slots, ends }: FeatureList, { byScore, byTransition }: Gradient): void {
    const { slotSums, pairSums } = this;
    const { emissions, transitions } = this.weights;
    for (let at = 0; at < length; at++) {
      const row = at * LABEL_COUNT;
      let square = 0;
      for (let label = 0; label < LABEL_COUNT; label++) square += byScore[row + label] ** 2;
      if (square < NEGLIGIBLE_GRADIENT ** 2) continue;
      for (let feature = at === 0 ? 0 : ends[at - 1]; feature < ends[at]; feature++) {
        const slot = slots[feature];
        slotSums[slot] += square;
        const rate = LEARNING_RATE / Math.sqrt(slotSums[slot]);
        for (let label = 0; label < LABEL_COUNT; label++) {
          emissions[slot * LABEL_COUNT + label] -= rate * byScore[row + label];
        }
      }
    }
    for (let pair = 0; pair < PAIR_COUNT; pair++) {
      pairSums[pair] += byTransition[pair] ** 2;
      transitions[pair] -= (LEARNING_RATE * byTransition[pair]) / Math.sqrt(pairSums[pair]);
    }
  }
}
