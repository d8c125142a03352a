import { type FieldOption, type PageOptions, type Reading, readingOf } from './reader.js';

/** Fewer pages with a slot say nothing about it. */
const MIN_PAGES = 3;
/** The support of a slot that no other page uses. */
const LONE_SUPPORT = 0.1;
/** A text that is the same on every page is likely part of the template. */
const CONSTANT_TEXT_FACTOR = 0.2;

interface SlotVotes {
  votes: number;
  pages: number;
  texts: Set<string>;
}

/**
 * Reads pages side by side. Pages made from one template hold a field in the same slot, so each page's options are
 * ranked again by what the others chose. Pages from different templates share no slots, and leave each other alone.
 */
export function readTogether(pages: readonly PageOptions[]): Reading[] {
  const ranked = pages.map((options): PageOptions => new Map(options));
  for (const key of new Set(pages.flatMap((options) => [...options.keys()]))) {
    const slots = countVotes(pages.map((options) => options.get(key) ?? []));
    for (const options of ranked) {
      const rivals = options.get(key);
      if (rivals)
        options.set(
          key,
          rivals.toSorted((a, b) => worthOf(b, slots) - worthOf(a, slots)),
        );
    }
  }
  return ranked.map(readingOf);
}

function oddsOf({ probability }: FieldOption): number {
  return probability / (1.001 - probability);
}

function countVotes(pages: readonly (readonly FieldOption[])[]): Map<number, SlotVotes> {
  const slots = new Map<number, SlotVotes>();
  for (const options of pages) {
    const total = options.reduce((sum, option) => sum + oddsOf(option), 0);
    const counted = new Set<number>();
    for (const option of options) {
      for (const slot of option.slots) {
        if (counted.has(slot)) continue;
        counted.add(slot);
        const tally = slots.get(slot) ?? { votes: 0, pages: 0, texts: new Set() };
        tally.votes += oddsOf(option) / total;
        tally.pages++;
        tally.texts.add(option.text);
        slots.set(slot, tally);
      }
    }
  }
  return slots;
}

function worthOf(option: FieldOption, slots: ReadonlyMap<number, SlotVotes>): number {
  const supports = option.slots.map((slot) => {
    const { votes, pages, texts } = slots.get(slot) as SlotVotes;
    return pages < MIN_PAGES ? LONE_SUPPORT : (LONE_SUPPORT + votes) * (texts.size === 1 ? CONSTANT_TEXT_FACTOR : 1);
  });
  return Math.sqrt(oddsOf(option)) * Math.max(...supports);
}
