import type { RelationClaim } from '../domain/claim.js';
import { type ParsedText, relationsIn, type TextRelation, townMeant } from '../spatial/relations/relations.js';
import { nameKey } from '../text/fold.js';
import type { Topic } from './outline.js';
import { confidenceOf, evidenceOf, isHistorical, type Reading, surestOfEach } from './reading.js';

/** Below this, a left-out subject has been carried too far to be trusted. */
const MIN_CONFIDENCE = 0.4;
/** How many blocks back 市区 may look for its city. */
const MAX_BLOCKS_BACK = 40;
const MAX_BLOCKS_TO_ADDRESS = 2;
const MAX_ADDRESS_LENGTH = 60;

export function relationClaims(reading: Reading): RelationClaim[] {
  const claims: RelationClaim[] = [];
  for (const [blockIndex, parsed] of reading.parsed) {
    const isAddress = reading.fields.get(blockIndex)?.role === 'position' || isBareAddress(parsed, blockIndex, reading);
    for (const relation of relationsIn(parsed, isAddress ? 'description' : 'prose')) {
      const claim = claimOf(relation, blockIndex, reading);
      if (claim !== null && claim.confidence >= MIN_CONFIDENCE) claims.push(claim);
    }
  }
  for (const [blockIndex, { role }] of reading.fields) {
    const reference = role === 'start' || role === 'end' ? reading.mentions[blockIndex].at(-1) : undefined;
    if (reference === undefined) continue;
    const position = {
      term: role === 'start' ? '起点' : '止点',
      topology: 'touches',
      direction: null,
      metres: null,
    } as const;
    const relation = { ...position, target: null, reference, seat: null, termSpan: reference, confidence: 0.9 };
    const claim = claimOf(relation, blockIndex, reading);
    if (claim !== null) claims.push(claim);
  }
  return surestOfEach(claims, ({ place, reference, topology, direction, metres }) =>
    [nameKey(place), nameKey(reference), topology, direction, metres].join('|'),
  );
}

/** Directories put an address under its entry's name with no label: 山东省定陶县城北6公里. */
function isBareAddress({ folded, clauses, mentions }: ParsedText, blockIndex: number, { topics }: Reading): boolean {
  const topic = topics[blockIndex];
  if (topic === null || blockIndex - topic.blockIndex > MAX_BLOCKS_TO_ADDRESS || blockIndex <= topic.blockIndex)
    return false;
  return (
    folded.length <= MAX_ADDRESS_LENGTH &&
    mentions[0]?.start === 0 &&
    (mentions[0].type === 'division' || mentions[1]?.start === mentions[0].end || clauses[0]?.shape.includes('DM')) &&
    !folded.slice(0, -1).includes('。') &&
    clauses.every(({ shape }) => !/[LEXG]/.test(shape))
  );
}

function claimOf(relation: TextRelation, blockIndex: number, reading: Reading): RelationClaim | null {
  const { term, termSpan, topology, direction, metres, seat } = relation;
  const topic = reading.topics[blockIndex];
  const target = relation.target ? { mention: relation.target, blockIndex, sureness: 1 } : topic;
  const named = relation.reference && { mention: relation.reference, blockIndex, sureness: 1 };
  const reference = named ?? (seat === null ? topic : earlierTown(seat, blockIndex, reading));
  if (target === null || reference === null || isSamePlace(target.mention.name, reference.mention.name)) return null;
  const marks = {
    target: relation.target,
    term: termSpan === relation.reference ? null : termSpan,
    reference: relation.reference,
  };
  return {
    kind: 'relation',
    place: target.mention.name,
    type: target.mention.type,
    about: reading.referents.of(target.mention.name, target.blockIndex),
    reference: reference.mention.name,
    referenceAbout: reading.referents.of(reference.mention.name, reference.blockIndex),
    term,
    topology,
    direction,
    metres,
    evidence: evidenceOf(reading, blockIndex, termSpan, marks),
    method: 'grammar',
    confidence: confidenceOf(
      relation.confidence * target.sureness * reference.sureness,
      target.mention,
      reference.mention,
    ),
    ...(isHistorical(reading, blockIndex, termSpan) && { historical: true }),
  };
}

function earlierTown(seat: string, from: number, { mentions, page }: Reading): Topic | null {
  for (let blockIndex = from - 1; blockIndex >= Math.max(0, from - MAX_BLOCKS_BACK); blockIndex--) {
    if (page.blocks[blockIndex].zone === 'chrome') continue;
    const mention = townMeant(seat, mentions[blockIndex], Number.POSITIVE_INFINITY);
    if (mention !== null) return { mention, blockIndex, sureness: 0.75 };
  }
  return null;
}

/** 东台 and 东台市 are one place, but 嘉峪关 may well lie west of 嘉峪关市. */
function isSamePlace(target: string, reference: string): boolean {
  const [targetKey, referenceKey] = [nameKey(target), nameKey(reference)];
  return targetKey === referenceKey || targetKey.replace(/[省市县区]$/, '') === referenceKey;
}
