import { resolve } from 'node:path';
import type { Mention } from '../domain/mention.js';
import { endOfRun, hasHan, MAX_RUN_LENGTH } from './characters.js';
import { Dictionary } from './dictionary.js';
import { Features } from './features.js';
import { MAX_SCORE } from './gradient.js';
import { BEGIN, END, LABEL_COUNT, SINGLE } from './labels.js';
import { Lattice } from './lattice.js';
import { STORED_LABELS, type TaggerModel } from './model.js';
import { readModel, SHIPPED_MODEL } from './model-file.js';
import { placeTypeOf } from './place-type.js';
import { isPlausibleName } from './validity.js';

/** Finds place names with a linear-chain conditional random field. */
export interface Tagger {
  /** Changes with the model. */
  readonly version: string;
  /** The names in a text, in order and without overlaps. */
  tag(text: string): Mention[];
}

const loadedTaggers = new Map<string, Tagger>();

/** The tagger of a model file, or the shipped one. Each file is read once. */
export function loadTagger(modelPath: string | null = null): Tagger {
  const path = modelPath ?? SHIPPED_MODEL;
  let tagger = loadedTaggers.get(resolve(path));
  if (tagger === undefined) {
    const { model, version } = readModel(path);
    tagger = new CrfTagger(model, version);
    loadedTaggers.set(resolve(path), tagger);
  }
  return tagger;
}

export class CrfTagger implements Tagger {
  readonly features: Features;
  readonly lattice = new Lattice(MAX_RUN_LENGTH);
  private readonly path = new Uint8Array(MAX_RUN_LENGTH);
  private readonly emissions: Int8Array;
  /** Scores are whole numbers of steps, so a table stands in for `Math.exp`. Its middle is the score 0. */
  private readonly potentialOfScore: Float64Array;

  constructor(
    model: TaggerModel,
    readonly version: string,
  ) {
    this.features = new Features(new Dictionary(model.dictionary));
    this.emissions = model.emissions;
    this.lattice.setTransitionScores(model.transitions);
    const reach = Math.ceil(MAX_SCORE / model.weightStep);
    this.potentialOfScore = new Float64Array(2 * reach + 1).map((_, at) => Math.exp((at - reach) * model.weightStep));
  }

  tag(text: string): Mention[] {
    const mentions: Mention[] = [];
    if (!hasHan(text)) return mentions;
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = endOfRun(text, start);
      this.features.extract(text, start, end);
      this.fillPotentials();
      this.addMentions(text, start, end - start, mentions);
    }
    return mentions;
  }

  fillPotentials(): void {
    const { emissions, potentialOfScore } = this;
    const { length, slots, ends } = this.features;
    const { potentials } = this.lattice;
    const last = potentialOfScore.length - 1;
    for (let at = 0, feature = 0; at < length; at++) {
      let begin = last >> 1;
      let middle = begin;
      let end = begin;
      let single = begin;
      for (const stop = ends[at]; feature < stop; feature++) {
        const row = slots[feature] * STORED_LABELS;
        begin += emissions[row];
        middle += emissions[row + 1];
        end += emissions[row + 2];
        single += emissions[row + 3];
      }
      const row = at * LABEL_COUNT;
      potentials[row] = 1;
      potentials[row + 1] = potentialOfScore[Math.max(0, Math.min(last, begin))];
      potentials[row + 2] = potentialOfScore[Math.max(0, Math.min(last, middle))];
      potentials[row + 3] = potentialOfScore[Math.max(0, Math.min(last, end))];
      potentials[row + 4] = potentialOfScore[Math.max(0, Math.min(last, single))];
    }
  }

  private addMentions(text: string, offset: number, length: number, mentions: Mention[]): void {
    const { lattice, path } = this;
    lattice.bestPath(length, path);
    let summed = false;
    for (let at = 0, start = 0; at < length; at++) {
      if (path[at] === BEGIN || path[at] === SINGLE) start = at;
      if (path[at] !== END && path[at] !== SINGLE) continue;
      const name = text.slice(offset + start, offset + at + 1);
      if (!isPlausibleName(name)) continue;
      if (!summed) lattice.sumPaths(length);
      summed = true;
      const confidence = Math.round(lattice.spanProbability(start, at + 1) * 1000) / 1000;
      mentions.push({ name, start: offset + start, end: offset + at + 1, type: placeTypeOf(name), confidence });
    }
  }
}
