import { z } from 'zod';
import { seededRandom } from '../../domain/random.js';
import type { Page } from '../../page/page.js';
import type { Vocabulary } from '../features/vocabulary.js';
import { type Model, type ModelSpec, readModel } from '../model-file.js';
import { probabilitiesOf } from '../network/operations.js';
import { Tape } from '../network/tape.js';
import { FILTER_GRAPHS, type FilterInput, type FilterNetwork, newFilterNetwork, runFilter } from './network.js';
import { type FilterGraph, filterGraphOf } from './page-graph.js';
import { PAGE_VIEWS } from './page-views.js';

export const MAX_LABELS = 100;
/** The labels of pages that a filter, used as a stage of a crawl, drops. */
export const DROPPED_LABELS: readonly string[] = ['other', 'irrelevant', '其他', '无关'];

const NODE_WEIGHT = 0.5;

const HEADER = z.object({ labels: z.array(z.string()).min(2).max(MAX_LABELS), graphs: z.enum(FILTER_GRAPHS) });

type FilterModel = Model<z.infer<typeof HEADER>, FilterNetwork>;

const SPEC: ModelSpec<FilterModel['header'], FilterNetwork> = {
  kind: 'filter',
  header: HEADER,
  blank: ({ labels, graphs }, rows) => newFilterNetwork(rows, labels.length, graphs, seededRandom(0)),
};

export interface Classification {
  label: string;
  confidence: number;
}

export interface FilterVerdict {
  keep: boolean;
  /** The probability that the page is of none of the `DROPPED_LABELS`. */
  score: number;
}

/** WebFilter: gives a page one of the labels that it was trained on. */
export class PageFilter {
  constructor(
    private readonly model: FilterModel,
    readonly version: string,
  ) {}

  get labels(): readonly string[] {
    return this.model.header.labels;
  }

  classify(page: Page): Classification {
    const shares = this.sharesOf(page);
    const confidence = Math.max(...shares);
    return { label: this.labels[shares.indexOf(confidence)], confidence };
  }

  judge(page: Page): FilterVerdict {
    const score = this.sharesOf(page).reduce((sum, share, at) => sum + (isDropped(this.labels[at]) ? 0 : share), 0);
    return { keep: score >= 0.5, score };
  }

  private sharesOf(page: Page): Float64Array {
    const { vocabulary, network } = this.model;
    return probabilitiesOf(runFilter(new Tape(), network, filterInputOf(vocabulary, filterGraphOf(page))).logits);
  }
}

export function isDropped(label: string): boolean {
  return DROPPED_LABELS.includes(label.toLowerCase());
}

export function filterInputOf(vocabulary: Vocabulary, { bags, structure }: FilterGraph): FilterInput {
  return { bags: vocabulary.weigh(bags, (bag) => PAGE_VIEWS[bag]?.weight ?? NODE_WEIGHT), structure };
}

export function loadFilter(path: string): PageFilter {
  const model = readModel(path, SPEC);
  return new PageFilter(model, model.version);
}
