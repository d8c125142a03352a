import { foldText } from '../../text/fold.js';
import type { Reading } from '../reading.js';
import type { Act } from './acts.js';
import type { Unit } from './units.js';

/** News says 江川撤县设区, which spells neither name. It counts only where the page has both 江川县 and 江川区. */
export class NamedDivisions {
  private units: Map<string, Unit> | undefined;

  constructor(private readonly reading: Reading) {}

  renamingOf(act: Act, folded: string): Act {
    const verb = folded.slice(act.term.start, act.term.end);
    const { name } = act.from[0];
    const stem = name.length > 2 && name.endsWith(verb[1]) ? name.slice(0, -1) : name;
    return { ...act, verb: 'rename', from: this.named(stem + verb[1]), to: this.named(stem + verb.slice(3)) };
  }

  private named(name: string): Unit[] {
    this.units ??= new Map(
      this.reading.mentions.flatMap((mentions, blockIndex) =>
        mentions.map(({ name: written, start, end }) => [
          foldText(written),
          { name: foldText(written), start, end, blockIndex },
        ]),
      ),
    );
    const unit = this.units.get(name);
    return unit === undefined ? [] : [unit];
  }
}
