import type { GazetteerView } from '../../domain/gazetteer-view.js';
import type { Mention } from '../../domain/mention.js';
import type { TextBlock } from '../../page/blocks.js';
import type { Page } from '../../page/page.js';
import { foldText, nameKey } from '../../text/fold.js';
import { leadingDivisions } from './address.js';
import { linkChains, type Occurrence } from './chains.js';
import {
  areNested,
  COUNTY,
  divisionsAround,
  finestOf,
  inside,
  type Lineage,
  lineageOf,
  Meanings,
  PROVINCE,
  rankOf,
} from './meanings.js';
import { type Context, likelyMeanings, sureMeaning } from './namesakes.js';
import { lastOf, placementsIn } from './placements.js';
import { namesItsDivision } from './telling-names.js';

const MAX_CHAIN_LENGTH = 8;
/** A division's short name and two more characters. */
const MIN_COMPOUND_LENGTH = 4;

interface Topic {
  mention: Mention;
  blockIndex: number;
}

/** What a page's headings and tables say of its blocks, by block index. */
export interface Layout {
  /** The name that each block speaks of where it leaves its subject out. */
  topics: readonly (Topic | null)[];
  inHistory: readonly boolean[];
  /** Whether a header or a label makes the block the address of its topic. */
  isAddress(blockIndex: number): boolean;
}

/** Every use of a name on a page, linked into chains, and the divisions that each stands for. */
export class PageNames implements Context {
  readonly blocks: readonly TextBlock[];
  /** By block. */
  readonly occurrences: readonly Occurrence[][];
  readonly inTitle: readonly Occurrence[];
  readonly inHeading: readonly Occurrence[];
  /** The first place that the title names. */
  readonly subject: Occurrence | null;
  readonly anchorIds = new Set<number>();
  readonly foci: Lineage[];
  readonly nameCount: number;
  private readonly meanings: Meanings;
  private readonly uses = new Map<string, Occurrence[]>();
  private readonly leadingChains = new Map<string, Occurrence[]>();

  constructor(
    page: Page,
    mentions: readonly (readonly Mention[])[],
    gazetteer: GazetteerView,
    hintIds: readonly number[],
    readonly layout?: Layout,
  ) {
    const { blocks, title } = page;
    this.blocks = blocks;
    this.meanings = new Meanings(gazetteer);
    this.occurrences = blocks.map(({ folded }, at) => linkChains(folded, mentions[at] ?? [], at, this.meanings));
    this.inTitle = this.occurrences[blocks.findIndex(({ text }) => text === title)] ?? [];
    this.inHeading = this.occurrences[blocks.findIndex(({ node }) => node.tag === 'h1')] ?? [];
    this.subject = this.inTitle.length > 0 ? lastOf(this.inTitle[0]) : null;
    this.foci = hintIds.flatMap((id) => gazetteer.summaryOf(id) ?? []).map((place) => lineageOf(place, gazetteer));
    for (const { id } of this.foci.flat()) this.anchorIds.add(id);
    for (const occurrence of this.occurrences.flat()) {
      this.usesOf(occurrence.mention.name).push(occurrence);
      if (blocks[occurrence.blockIndex].zone === 'chrome') continue;
      for (const { id } of sureMeaning(occurrence)?.lineage ?? []) this.anchorIds.add(id);
    }
    this.nameCount = this.uses.size;
    this.linkPlacements();
  }

  private linkPlacements(): void {
    const { layout } = this;
    const placements = placementsIn(this.blocks, this.occurrences, layout?.isAddress);
    const inProse = new Map<string, Occurrence>();
    for (const { target, holder, isInProse } of placements.sort((a, b) => Number(b.isInProse) - Number(a.isInProse))) {
      const topic = layout?.topics[holder.blockIndex];
      const placed = target ?? (layout === undefined ? this.subject : topic ? this.useOf(topic) : null);
      if (placed === null) continue;
      const key = nameKey(placed.mention.name);
      // What is said later, or by a label, can only narrow it: a row may give the city and then the county.
      const earlier = placed.placedIn ?? (isInProse ? undefined : inProse.get(key));
      if (earlier === undefined || inside(holder.options, earlier.options).length > 0) placed.placedIn = holder;
      if (isInProse && !inProse.has(key)) inProse.set(key, holder);
    }
  }

  /** In page order, and the same array for every spelling of a name. */
  usesOf(name: string): Occurrence[] {
    const key = nameKey(name);
    const uses = this.uses.get(key) ?? [];
    if (uses.length === 0) this.uses.set(key, uses);
    return uses;
  }

  /** The end of a chain that was taken for one name: 新疆轮台县 means 轮台县. */
  chainEndIn(name: string): Occurrence | null {
    const last = name.length < MIN_COMPOUND_LENGTH ? undefined : this.chainLeading(foldText(name)).at(-1);
    return last?.mention.end === name.length && last.confirmed ? last : null;
  }

  /** A use of a name that the tagger missed. */
  untagged(name: string, blockIndex: number): Occurrence {
    const mention = { name, start: 0, end: name.length, type: null, confidence: 1 };
    return linkChains('', [mention], blockIndex, this.meanings)[0];
  }

  /** The smallest division that the page puts these uses of a name in, by a chain or in words. */
  statedDivision(uses: readonly Occurrence[]): Lineage | null {
    const stated = uses.flatMap(({ container, placedIn }) => [this.divisionUp(container), this.divisionUp(placedIn)]);
    return finestOf(stated.filter((lineage) => lineage !== null));
  }

  /** The division that a known name means, or that holds the place it means. */
  divisionOf(occurrence: Occurrence): Lineage | null {
    const likely = likelyMeanings(occurrence, this);
    return likely.length === 1 ? divisionsAround(likely[0]) : null;
  }

  /** The division that a name such as 敦煌市博物馆 starts with. */
  divisionInName({ mention }: Occurrence): Lineage | null {
    if (mention.name.length < MIN_COMPOUND_LENGTH) return null;
    const folded = foldText(mention.name);
    for (const division of this.chainLeading(folded).toReversed()) {
      const likely = likelyMeanings(division, this);
      if (likely.length !== 1 || division.mention.end === folded.length) continue;
      const isBorneOut = division.confirmed || this.anchorIds.has(likely[0].place.id);
      if (namesItsDivision(folded.slice(division.mention.end), likely[0], isBorneOut)) return likely[0].lineage;
    }
    return null;
  }

  private useOf({ mention, blockIndex }: Topic): Occurrence | null {
    return this.occurrences[blockIndex]?.find((use) => use.mention.start === mention.start) ?? null;
  }

  private divisionUp(chainEnd: Occurrence | null): Lineage | null {
    for (let at = chainEnd, steps = 0; at !== null && steps < MAX_CHAIN_LENGTH; at = at.container, steps++) {
      const division = this.divisionOf(at) ?? (at.container === null ? this.divisionInName(at) : null);
      if (division !== null && !this.isStray(at, division)) return division;
    }
    return null;
  }

  /** A county's short name, with nothing around that county on the page, more likely means something that is. */
  private isStray({ options, confirmed }: Occurrence, division: Lineage): boolean {
    const isShortCounty = rankOf(division[0]) === COUNTY && options.every(({ fit }) => fit === 'short');
    if (confirmed || !isShortCounty) return false;
    const isNamedAround = (lineage: Lineage): boolean =>
      lineage.some((place) => (rankOf(place) > PROVINCE || place.name.endsWith('市')) && this.anchorIds.has(place.id));
    if (isNamedAround(division) || this.foci.some((focus) => areNested(focus, division))) return false;
    return this.foci.length > 0 || options.some(({ lineage }) => isNamedAround(lineage));
  }

  private chainLeading(folded: string): Occurrence[] {
    let chain = this.leadingChains.get(folded);
    if (chain === undefined) {
      chain = linkChains(folded, leadingDivisions(folded, this.meanings), -1, this.meanings);
      this.leadingChains.set(folded, chain);
    }
    return chain;
  }
}
