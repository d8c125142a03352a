import { pick, type Random } from '../../dist/domain/random.js';
import type { LabelledText } from '../../dist/ner/labels.js';
import { endingGroups } from '../../dist/ner/place-type.js';
import { foldText } from '../../dist/text/fold.js';
import { namesIn } from './labelled.js';
import { type Division, readDivisions, readPlaceWords, readTowns, shortNameOf } from './place-lists.js';

/** Names to put in the place of others: listed ones, and new ones made of a real stem and a generic ending. */
export class NamePool {
  readonly divisionsByDepth: Division[][];
  private readonly groupOfEnding = new Map<string, string>();
  private readonly endingsByGroup = new Map<string, string[]>();
  private readonly namesByGroup = new Map<string, string[]>();
  private readonly wellKnown: string[];
  private readonly isWellKnown: Set<string>;
  private readonly stems: string[];
  private readonly foreign: string[];

  constructor(
    dataFolder: string,
    texts: readonly LabelledText[],
    private readonly random: Random,
  ) {
    for (const { group, endings } of endingGroups()) {
      this.endingsByGroup.set(group, endings);
      this.namesByGroup.set(group, []);
      for (const ending of endings) this.groupOfEnding.set(ending, group);
    }
    const divisions = readDivisions();
    this.divisionsByDepth = [0, 1, 2, 3].map((level) => divisions.filter(({ depth }) => depth === level));
    const shortNames = this.divisionsByDepth.map((level) => level.flatMap(({ name }) => shortNameOf(name) ?? []));
    this.wellKnown = [shortNames[0], shortNames[1], shortNames[1], shortNames[1], shortNames[2]].flat();
    this.isWellKnown = new Set(this.wellKnown);
    this.stems = shortNames[3];
    this.foreign = readTowns().flatMap(({ name, inChina }) => (inChina || name.length > 6 ? [] : name));
    const listed = readPlaceWords(dataFolder).filter((word) => word.length <= 5 && !/[省市县区镇]./.test(word));
    for (const name of new Set([...namesIn(texts), ...listed, ...divisions.map(({ name }) => name)])) {
      const ending = this.endingOf(name);
      if (ending !== null) this.namesByGroup.get(this.groupOfEnding.get(ending) as string)?.push(name);
    }
  }

  /** Another name of the same kind. */
  like(written: string): string {
    const name = foldText(written);
    const { random } = this;
    if (this.isWellKnown.has(name)) return this.shortName();
    const ending = this.endingOf(name);
    if (ending === null) return random() < 0.5 ? name : pick(name.length > 2 ? this.foreign : this.stems, random);
    const group = this.groupOfEnding.get(ending) as string;
    return random() < 0.3 ? this.stem() + ending : this.ofGroup(group);
  }

  ofGroup(group: string): string {
    const { random } = this;
    if (random() < 0.6) return pick(this.namesByGroup.get(group) as string[], random);
    return this.stem() + pick(this.endingsByGroup.get(group) as string[], random);
  }

  /** A division's name without its ending. */
  shortName(): string {
    return pick(this.random() < 0.85 ? this.wellKnown : this.stems, this.random);
  }

  /** Half are townships' own stems, and half are in no list. */
  stem(): string {
    const stem = pick(this.stems, this.random);
    return this.random() < 0.5 ? stem : pick(this.stems, this.random)[0] + stem.slice(1);
  }

  private endingOf(name: string): string | null {
    for (let start = 1; start < name.length; start++) {
      if (this.groupOfEnding.has(name.slice(start))) return name.slice(start);
    }
    return null;
  }
}
