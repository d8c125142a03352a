import { resolve } from 'node:path';
import type { Mention, Span } from '../domain/mention.js';
import { endOfRun, hasHan, MAX_RUN_LENGTH } from './characters.js';
import { Dictionary } from './dictionary.js';
import { Features, SLOT_COUNT } from './features.js';
import { MAX_SCORE } from './gradient.js';
import { BEGIN, END, LABEL_COUNT, SINGLE } from './labels.js';
import { Lattice } from './lattice.js';
import { typeMentions } from './mention-types.js';
import type { TaggerModel } from './model.js';
import { readModel, SHIPPED_MODEL } from './model-file.js';
import { isPlausibleName } from './validity.js';

/** Finds place names with a linear-chain conditional random field. */
export interface Tagger {
  /** Changes with the model. */
  readonly version: string;
  /** The names in a text, in order and without overlaps. */
  tag(text: string): Mention[];
  /** The probability that exactly this span is a name, judged by the characters near it. */
  probabilityOf(text: string, span: Span): number;
}

const CONTEXT_LENGTH = 16;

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
  private readonly dictionary: Dictionary;
  private readonly features: Features;
  private readonly lattice = new Lattice(MAX_RUN_LENGTH);
  private readonly path = new Uint8Array(MAX_RUN_LENGTH);
  /** A slot's four weights, each plus 128, in one number: it takes one read, and two additions sum all four. */
  private readonly packedWeights: Int32Array;
  /** Scores are whole numbers of steps, so a table stands in for `Math.exp`. Its middle is the score 0. */
  private readonly potentialOfScore: Float64Array;

  constructor(
    model: TaggerModel,
    readonly version: string,
  ) {
    this.dictionary = new Dictionary(model.dictionary);
    this.features = new Features(this.dictionary);
    const { buffer, byteOffset } = model.emissions;
    this.packedWeights = new Int32Array(buffer, byteOffset, SLOT_COUNT).map((four) => four ^ 0x80808080);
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
    typeMentions(text, mentions, this.dictionary);
    return mentions;
  }

  probabilityOf(text: string, { start, end }: Span): number {
    const from = Math.max(0, start - CONTEXT_LENGTH);
    const to = Math.min(text.length, end + CONTEXT_LENGTH);
    if (to - from > MAX_RUN_LENGTH) return 0;
    this.features.extract(text, from, to);
    this.fillPotentials();
    this.lattice.sumPaths(to - from);
    return this.lattice.spanProbability(start - from, end - from);
  }

  private fillPotentials(): void {
    const { packedWeights, potentialOfScore } = this;
    const { length, slots, ends } = this.features;
    const { potentials } = this.lattice;
    const last = potentialOfScore.length - 1;
    for (let at = 0, feature = 0; at < length; at++) {
      const stop = ends[at];
      const zero = (last >> 1) - 128 * (stop - feature);
      let beginAndEnd = 0;
      let middleAndSingle = 0;
      for (; feature < stop; feature++) {
        const four = packedWeights[slots[feature]];
        beginAndEnd = (beginAndEnd + (four & 0xff00ff)) | 0;
        middleAndSingle = (middleAndSingle + ((four >> 8) & 0xff00ff)) | 0;
      }
      const row = at * LABEL_COUNT;
      potentials[row] = 1;
      potentials[row + 1] = potentialOfScore[Math.max(0, Math.min(last, zero + (beginAndEnd & 0xffff)))];
      potentials[row + 2] = potentialOfScore[Math.max(0, Math.min(last, zero + (middleAndSingle & 0xffff)))];
      potentials[row + 3] = potentialOfScore[Math.max(0, Math.min(last, zero + (beginAndEnd >> 16)))];
      potentials[row + 4] = potentialOfScore[Math.max(0, Math.min(last, zero + (middleAndSingle >> 16)))];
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
      mentions.push({ name, start: offset + start, end: offset + at + 1, type: null, confidence });
    }
  }
}
