import { z } from 'zod';
import { seededRandom } from '../../domain/random.js';
import type { Page } from '../../page/page.js';
import { STRUCK } from '../features/style.js';
import { combine } from '../features/tokens.js';
import { type Model, type ModelSpec, readModel } from '../model-file.js';
import { probabilitiesOf } from '../network/operations.js';
import { Tape } from '../network/tape.js';
import type { Leaf } from './leaves.js';
import { type FieldNames, fieldNamesOf, namingOf } from './naming.js';
import { NAMING_CLUES, newReaderNetwork, type ReaderNetwork, runReader } from './network.js';
import { type ReaderGraph, readerGraphOf } from './page-graph.js';
import { EXTENTS, type Extent, textAt } from './values.js';

export const MAX_FIELDS = 40;
export const MAX_KEY_LENGTH = 100;
export const MAX_LABELS_PER_FIELD = 40;
/** Rivals kept for each field. */
const MAX_OPTIONS = 6;
const MIN_LIST_RIVALS = 2;
/** On a site that it has not seen, the reader is often unsure and right. */
const MIN_PROBABILITY = 0.02;

const NAME = z.string().max(MAX_KEY_LENGTH);
const FIELD = z.object({ key: NAME, labels: z.array(NAME).max(MAX_LABELS_PER_FIELD), extent: z.enum(EXTENTS) });
const HEADER = z.object({ fields: z.array(FIELD).min(1).max(MAX_FIELDS), usesEdges: z.boolean() });

type ReaderModel = Model<z.infer<typeof HEADER>, ReaderNetwork>;

const SPEC: ModelSpec<ReaderModel['header'], ReaderNetwork> = {
  kind: 'reader',
  header: HEADER,
  blank: ({ fields, usesEdges }, rows) => newReaderNetwork(rows, fields.length + 1, usesEdges, seededRandom(0)),
};

/** One text that a field may have. */
export interface FieldOption {
  text: string;
  /** The start number of the page's node that holds it. */
  node: number;
  /** How likely the node is to be the field, judged alone. */
  probability: number;
  /** Hashes of its place in the page's template: with its label, and with its rank among nodes of its style. */
  slots: [number, number];
}

/** For each field that the page seems to have, its options, best first. */
export type PageOptions = Map<string, FieldOption[]>;

export interface FieldReading {
  text: string;
  node: number;
  /** Low where another text is nearly as likely, as on a page that lists many things. */
  confidence: number;
}

/** One record a page. */
export type Reading = Map<string, FieldReading>;

/** WebReader: finds the fields that it was trained on, on any site. */
export class PageReader {
  private readonly names: FieldNames[];

  constructor(
    private readonly model: ReaderModel,
    readonly version: string,
  ) {
    this.names = model.header.fields.map(({ labels }) => fieldNamesOf(labels));
  }

  get keys(): string[] {
    return this.model.header.fields.map(({ key }) => key);
  }

  read(page: Page): Reading {
    return readingOf(this.optionsIn(page));
  }

  optionsIn(page: Page): PageOptions {
    const { header, vocabulary, network } = this.model;
    const graph = readerGraphOf(page);
    const naming = namingOf(graph.clues, this.names);
    const input = { bags: vocabulary.weigh(graph.bags), edges: graph.edges, leafCount: graph.leaves.length, naming };
    const shares = probabilitiesOf(runReader(new Tape(), network, input));
    const classes = header.fields.length + 1;
    const options: PageOptions = new Map();
    for (const [field, { key, extent }] of header.fields.entries()) {
      // A text that is struck through no longer holds, whether or not training has shown one.
      const shareOf = (leaf: number): number =>
        graph.leaves[leaf].style.font & STRUCK ? 0 : shares[leaf * classes + field + 1];
      const likely: number[] = [];
      for (let leaf = 0; leaf < graph.leaves.length; leaf++) if (shareOf(leaf) >= MIN_PROBABILITY) likely.push(leaf);
      if (likely.length === 0) continue;
      const best = likely.sort((a, b) => shareOf(b) - shareOf(a)).slice(0, MAX_OPTIONS);
      const optionAt = (leaf: number): FieldOption => ({
        text: textOf(graph.leaves[leaf], extent, naming[(leaf * classes + field + 1) * NAMING_CLUES] > 0),
        node: graph.leaves[leaf].node.start,
        probability: shareOf(leaf),
        slots: slotsOf(graph, leaf),
      });
      options.set(key, best.map(optionAt));
    }
    return options;
  }
}

/** Chinese sites mostly write a label and its value as one text, whatever the sites in training did. */
function textOf(leaf: Leaf, extent: Extent, isNamedByLabel: boolean): string {
  const hasChineseLabel = isNamedByLabel && /\p{sc=Han}/u.test(leaf.folded.slice(0, leaf.valueStart));
  return textAt(leaf, extent === 'text' && hasChineseLabel ? 'after-label' : extent);
}

function slotsOf({ leaves, clues }: ReaderGraph, leaf: number): FieldOption['slots'] {
  const { path } = leaves[leaf].style;
  let rank = 0;
  for (let before = 0; before < leaf; before++) if (leaves[before].style.path === path) rank++;
  return [clues[leaf].label.words.reduce(combine, path), combine(rank, path)];
}

/** The first option of each field. */
export function readingOf(options: PageOptions): Reading {
  const reading: Reading = new Map();
  for (const [key, [{ text, node, probability, slots }, ...others]] of options) {
    const rivals = others.filter((other) => other.text !== text);
    // Several texts in one slot are the entries of a list, of which the first has no better right than the rest.
    const isListed = rivals.filter((other) => other.slots[0] === slots[0]).length >= MIN_LIST_RIVALS;
    const rival = isListed ? probability : Math.max(0, ...rivals.map((other) => other.probability));
    reading.set(key, { text, node, confidence: probability ** 3 / (probability ** 2 + rival ** 2) });
  }
  return reading;
}

export function loadReader(path: string): PageReader {
  const model = readModel(path, SPEC);
  return new PageReader(model, model.version);
}
