import type { RelationClaim } from '../../domain/claim.js';
import type { Mention } from '../../domain/mention.js';
import { foldText } from '../../text/fold.js';
import type { Reading } from '../reading.js';
import type { Change } from './changes.js';
import type { Unit } from './units.js';

const CONFIDENCE = 0.88;
/** 新增道路名称有杏花路、五福路. */
const LIST = /(?<=(?:新增|命名)的?.{0,2}(?:名称|地名)(?:有|为|如下)?:?)[^,。;:]*、[^,。;:]*/;

/**
 * A naming notice mostly lists its names with no verb: in a table, or each before its position (云栖路:东起…西至…).
 * @param stated the changes that the notice states in sentences
 */
export function listedNamings(
  reading: Reading,
  relations: readonly RelationClaim[],
  stated: readonly Change[],
): Change[] {
  const seen = new Set(stated.flatMap(({ from, to }) => [from?.name, to?.name]));
  const changes: Change[] = [];
  const add = (blockIndex: number, mention: Mention | undefined, from: Unit | null): void => {
    if (mention === undefined || mention.type === 'division' || seen.has(foldText(mention.name))) return;
    const to = unitOf(mention);
    seen.add(to.name);
    const act = { verb: 'name' as const, from: [], to: [to], term: to, blockIndex };
    changes.push({ kind: from === null ? 'create' : 'rename', from, to, act, confidence: CONFIDENCE });
  };

  for (const [blockIndex, { role, nameBlock }] of reading.fields) {
    const { text } = reading.page.blocks[blockIndex];
    const former = role === 'former' ? reading.mentions[blockIndex].find(({ name }) => name === text) : undefined;
    if (former && nameBlock !== null)
      add(nameBlock, reading.mentions[nameBlock].at(-1), { ...unitOf(former), blockIndex });
  }
  const placed = new Set(relations.map(({ place }) => place));
  for (const [blockIndex, mentions] of reading.mentions.entries()) {
    const { zone, text, folded } = reading.page.blocks[blockIndex];
    if (zone === 'chrome' || reading.page.title.startsWith(text)) continue;
    const listed = reading.fields.get(blockIndex)?.role === 'name' ? { 0: text, index: 0 } : LIST.exec(folded);
    for (const mention of mentions) {
      const isListed =
        listed !== null && mention.start >= listed.index && mention.end <= listed.index + listed[0].length;
      if (isListed || placed.has(mention.name)) add(blockIndex, mention, null);
    }
  }
  return changes;
}

function unitOf({ name, start, end }: Mention): Unit {
  return { name: foldText(name), start, end };
}
