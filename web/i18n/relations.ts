import type { Place } from '../../src/server/schemas/place.js';
import { formatDistance } from './format.js';
import { defineMessages } from './messages.js';
import { directionLabels } from './vocabulary.js';

type Relation = Omit<Place['relations'][number], 'referenceId'>;

const phrases = defineMessages({
  part: [
    (of: string, bearing: string) => `in the ${bearing} of ${of}`,
    (of: string, bearing: string) => `${of}${bearing}部`,
  ],
  side: [(of: string, bearing: string) => `${bearing} of ${of}`, (of: string, bearing: string) => `${of}以${bearing}`],
  offset: [
    (of: string, bearing: string, distance: string) => `${distance} ${bearing} of ${of}`,
    (of: string, bearing: string, distance: string) => `${of}${bearing} ${distance}`,
  ],
  distance: [
    (of: string, distance: string) => `${distance} from ${of}`,
    (of: string, distance: string) => `距${of} ${distance}`,
  ],
});

/** `…` stands for the reference. */
const topologies: Readonly<Record<string, string>> = defineMessages({
  within: ['in …', '…内'],
  contains: ['contains …', '包含…'],
  touches: ['next to …', '毗邻…'],
  crosses: ['crosses …', '穿过…'],
  surrounds: ['surrounds …', '环绕…'],
  near: ['near …', '…附近'],
});

/** Where the target lies, in words: "25 km south-east of 敦煌市", or "in the north-west of 甘肃省". */
export function relationPhrase({ reference, term, topology, direction, metres }: Relation): string {
  const bearing = direction && directionLabels[direction];
  if (metres) {
    const distance = formatDistance(metres);
    return bearing ? phrases.offset(reference, bearing, distance) : phrases.distance(reference, distance);
  }
  if (bearing) return phrases[topology === 'within' ? 'part' : 'side'](reference, bearing);
  return topologies[topology ?? '']?.replace('…', () => reference) ?? `${reference} · ${term}`;
}

/** For a line on the map, whose ends already show the reference and the bearing. */
export function relationCaption({ metres }: Pick<Relation, 'metres'>): string {
  return metres ? formatDistance(metres) : '';
}
