import type { DictionaryArrays } from './dictionary.js';
import { SLOT_COUNT } from './features.js';
import type { Weights } from './gradient.js';
import { LABEL_COUNT } from './labels.js';

/** OUTSIDE needs no weight: each other label's is stored as its difference from it. */
export const STORED_LABELS = LABEL_COUNT - 1;

/** A trained tagger, with the dictionary that its features were read from. */
export interface TaggerModel {
  dictionary: DictionaryArrays;
  /** At `slot * STORED_LABELS + label - 1`, in units of `weightStep`. */
  emissions: Int8Array;
  weightStep: number;
  transitions: number[];
}

/** Weights are rounded to bytes, which keeps most of the table in the processor's cache. */
export function modelOf({ emissions, transitions }: Weights, dictionary: DictionaryArrays): TaggerModel {
  const differences = new Float32Array(SLOT_COUNT * STORED_LABELS);
  let largest = 1;
  for (let slot = 0; slot < SLOT_COUNT; slot++) {
    for (let label = 1; label < LABEL_COUNT; label++) {
      const difference = emissions[slot * LABEL_COUNT + label] - emissions[slot * LABEL_COUNT];
      differences[slot * STORED_LABELS + label - 1] = difference;
      largest = Math.max(largest, Math.abs(difference));
    }
  }
  const weightStep = largest / 127;
  const rounded = new Int8Array(differences.length);
  for (let at = 0; at < rounded.length; at++) rounded[at] = Math.round(differences[at] / weightStep);
  return { dictionary, emissions: rounded, weightStep, transitions: [...transitions] };
}

export function weightsOf(model: TaggerModel): Weights {
  const emissions = new Float32Array(SLOT_COUNT * LABEL_COUNT);
  for (let slot = 0; slot < SLOT_COUNT; slot++) {
    for (let label = 1; label < LABEL_COUNT; label++) {
      emissions[slot * LABEL_COUNT + label] = model.emissions[slot * STORED_LABELS + label - 1] * model.weightStep;
    }
  }
  return { emissions, transitions: Float64Array.from(model.transitions) };
}
