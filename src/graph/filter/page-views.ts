import type { TextBlock } from '../../page/blocks.js';
import type { Page } from '../../page/page.js';
import type { PageNode } from '../../page/tree.js';
import { type BagBuilder, featureKinds } from '../features/bags.js';
import { combine, hashOf, magnitude, shapeOf, type Tokens, tokenise } from '../features/tokens.js';
import { addAnchors, addFolder, addLinkLooks, addLinkTargets } from './link-views.js';

const MAX_PAGE_WORDS = 800;
const OPENING_WORDS = 40;
const CLOSING_BLOCKS = 3;
const MAX_LINKS = 40;
const MAX_SHORT_WORDS = 12;
const MAX_SHAPE_RUNS = 12;

const KIND = featureKinds(
  'text',
  'title',
  'titleLook',
  'heading',
  'lead',
  'opening',
  'closing',
  'tagCount',
  'measure',
  'repeated',
);

interface PageText {
  page: Page;
  blocks: readonly TextBlock[];
  /** Of the first blocks. */
  tokens: readonly Tokens[];
  links: readonly PageNode[];
}

interface PageView {
  /** Each view is scaled apart, so that a long body cannot drown the title. */
  weight: number;
  add(bags: BagBuilder, text: PageText): void;
}

/** What the virtual node knows before pooling. Text beyond the cap on nodes still counts here. */
export const PAGE_VIEWS: readonly PageView[] = [
  { weight: 1, add: addWords },
  { weight: 0.7, add: addWordPairs },
  { weight: 0.4, add: addRepeatedWords },
  { weight: 0.6, add: addTitle },
  { weight: 0.4, add: addHeadings },
  { weight: 0.4, add: addLead },
  { weight: 0.5, add: addOpening },
  { weight: 0.3, add: addClosing },
  { weight: 0.4, add: addAnchors },
  { weight: 0.4, add: addLinkTargets },
  { weight: 0.3, add: addLinkLooks },
  { weight: 0.5, add: addFolder },
  { weight: 0.3, add: addTagCounts },
  { weight: 0.5, add: addMeasures },
];

/** `blocks` come in the order of their worth. */
export function addPageViews(bags: BagBuilder, page: Page, blocks: readonly TextBlock[]): void {
  const tokens: Tokens[] = [];
  for (let left = MAX_PAGE_WORDS; left > 0 && tokens.length < blocks.length; ) {
    tokens.push(tokenise(blocks[tokens.length].folded, left));
    left -= tokens[tokens.length - 1].words.length;
  }
  const links = page.tree.filter(({ tag, attributes }) => tag === 'a' && attributes.href).slice(0, MAX_LINKS);
  for (const view of PAGE_VIEWS) {
    view.add(bags, { page, blocks, tokens, links });
    bags.endBag();
  }
}

function addWords(bags: BagBuilder, { tokens }: PageText): void {
  for (const { words, heads } of tokens) {
    bags.addAll(KIND.text, words);
    bags.addAll(KIND.text, heads);
  }
}

function addWordPairs(bags: BagBuilder, { tokens }: PageText): void {
  for (const { words } of tokens) {
    for (let at = 1; at < words.length; at++) bags.add(KIND.text, combine(words[at - 1], words[at]));
  }
}

function addRepeatedWords(bags: BagBuilder, { tokens }: PageText): void {
  const seen = new Set<number>();
  for (const { heads } of tokens) {
    for (let at = 0; at < heads.length; at++) {
      if (seen.size === seen.add(heads[at]).size) bags.add(KIND.repeated, heads[at]);
    }
  }
}

function addTitle(bags: BagBuilder, { blocks, tokens }: PageText): void {
  if (blocks[0]?.zone !== 'title') return;
  const { words } = tokens[0];
  bags.addText(KIND.title, tokens[0]);
  bags.addAll(KIND.titleLook, [words.length, words.at(-1) ?? 0, shapeOf(blocks[0].folded, MAX_SHAPE_RUNS)]);
}

function addHeadings(bags: BagBuilder, { blocks, tokens }: PageText): void {
  for (const [at, heading] of tokens.entries()) if (blocks[at].zone === 'heading') bags.addText(KIND.heading, heading);
}

function addLead(bags: BagBuilder, { blocks }: PageText): void {
  const lead = blocks.find(({ zone }) => zone !== 'title');
  if (lead === undefined) return;
  bags.addText(KIND.lead, tokenise(lead.folded, MAX_SHORT_WORDS));
  bags.add(KIND.lead, shapeOf(lead.folded, MAX_SHAPE_RUNS));
}

function addOpening(bags: BagBuilder, { blocks }: PageText): void {
  for (let at = 0, left = OPENING_WORDS; left > 0 && at < blocks.length; at++) {
    const tokens = tokenise(blocks[at].folded, left);
    bags.addText(KIND.opening, tokens);
    left -= tokens.words.length;
  }
}

function addClosing(bags: BagBuilder, { blocks }: PageText): void {
  for (const { folded } of blocks.slice(-CLOSING_BLOCKS)) bags.addText(KIND.closing, tokenise(folded, MAX_SHORT_WORDS));
}

function addTagCounts(bags: BagBuilder, { page }: PageText): void {
  const counts = new Map<string, number>();
  for (const { tag } of page.tree) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  for (const [tag, count] of counts) bags.addAll(KIND.tagCount, [hashOf(tag), combine(hashOf(tag), magnitude(count))]);
}

/** Each measure sets all the steps up to its size, so that near sizes share most of their features. */
function addMeasures(bags: BagBuilder, { blocks, tokens, links }: PageText): void {
  const words = tokens.reduce((sum, { words }) => sum + words.length, 0);
  const targets = links.map(({ attributes }) => attributes.href ?? '');
  const titleWords = new Set(blocks[0]?.zone === 'title' ? tokens[0].words : []);
  const measures = [
    words,
    words / (links.length + 1),
    words / (tokens.length + 1),
    blocks.filter(({ zone }) => zone === 'heading').length,
    tokens[1]?.words.filter((word) => titleWords.has(word)).length ?? 0,
    links.length,
    targets.filter((target) => target.startsWith('mailto:')).length,
    targets.filter((target) => target.startsWith('#')).length,
    targets.filter((target) => target.endsWith('/')).length,
    targets.filter((target) => !target.includes(':')).length,
    new Set(targets.map((target) => target.split('/', 3)[2])).size,
  ];
  for (const [index, measure] of measures.entries()) {
    const size = magnitude(Math.round(measure));
    for (let step = Math.min(1, size); step <= size; step++) bags.add(KIND.measure, combine(index, step));
  }
}
