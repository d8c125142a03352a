import { sortClaims } from '../../dist/extract/sorted-claims.js';
import { Page } from '../../dist/page/page.js';
import type { Measurement } from '../main.js';
import { readKey, withExtractor } from '../support/extraction.js';
import { type Keyed, Tally } from '../support/tally.js';

interface KeyedNotice {
  id: string;
  title: string | null;
  text: string;
  changes: { kind: string; old: { name: string } | null; new: { name: string } | null }[];
}

interface Renaming extends Keyed {
  from: string | null;
  to: string | null;
}

/** Renamings in `notices.jsonl`. Its key covers county-level divisions only, so claims about others are not judged. */
const measure: Measurement = (dataFolder, flags) =>
  withExtractor((extractor) => {
    const renamings = new Tally<Renaming, Renaming>(
      'Renamings',
      {
        matches: (answer, truth) => answer.from === truth.from && answer.to === truth.to,
        excuses: (answer, truth) => answer.from === truth.from,
      },
      flags.includes('--errors'),
    );
    for (const { id, title, text, changes } of readKey<KeyedNotice>(dataFolder as string, 'notices.jsonl')) {
      const key = changes.flatMap(({ kind, old, new: successor }) => {
        if (old === null || successor === null) return [];
        const isStated = kind === 'rename-or-retype' && text.includes(old.name) && text.includes(successor.name);
        return [{ from: old.name, to: successor.name, optional: !isStated }];
      });
      const found = sortClaims(extractor.extract(new Page(id, `${title ?? ''}\n${text}`, 'text'))).changes;
      const judged = found.filter(({ from, to }) => to !== null && key.some((truth) => truth.from === from));
      renamings.add(
        id,
        judged.map(({ from, to }) => ({ from, to })),
        key,
      );
    }
    renamings.print();
  });

export default measure;
