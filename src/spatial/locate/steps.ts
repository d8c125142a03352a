import type { Direction } from '../../domain/location.js';

/** What one source says of a position. `source` is null for the gazetteer's own containing division. */
export type Ground = { source: string | null } & (
  | { kind: 'point'; lon: number; lat: number }
  | { kind: 'within' | 'near'; reference: string }
  | { kind: 'part' | 'side'; reference: string; direction: Direction }
  | { kind: 'distance'; reference: string; metres: number }
  | { kind: 'offset'; reference: string; direction: Direction; metres: number }
);

type StepValues =
  | (Ground & { radiusMetres: number })
  /** The reference has no position yet; accepting one for it lets the relation count. */
  | { kind: 'waiting'; reference: string; source: string }
  /** The name fits several places, given here with their parents, and nothing decides between them. */
  | { kind: 'ambiguous'; reference: string; choices: string[] }
  | { kind: 'result'; lon: number; lat: number; radiusMetres: number; sources: number };

/** One step towards a position: values for any language, and `text` in English. */
export type LocatingStep = StepValues & { text: string };

/** A source that was left out because it cannot hold together with the position given. */
export interface LocatingConflict {
  /** `outside`: it lies outside the containing division. `disagree`: other sources put the place elsewhere. */
  kind: 'outside' | 'disagree';
  dropped: Ground;
  kept: Ground;
  apartMetres: number;
  text: string;
}

export const DIRECTION_WORDS: Readonly<Record<Direction, string>> = {
  N: 'north',
  NE: 'north-east',
  E: 'east',
  SE: 'south-east',
  S: 'south',
  SW: 'south-west',
  W: 'west',
  NW: 'north-west',
};

export function stepOf(values: StepValues): LocatingStep {
  return { ...values, text: stepText(values) };
}

export function conflictOf(values: Omit<LocatingConflict, 'text'>): LocatingConflict {
  const { kind, dropped, kept, apartMetres } = values;
  const cause = kind === 'outside' ? 'is not' : `is ${lengthText(apartMetres)} from the position`;
  return { ...values, text: `Left out: the position ${groundText(dropped)} ${cause} ${groundText(kept)}.` };
}

function stepText(step: StepValues): string {
  if (step.kind === 'waiting') return `Not used: ${step.reference} has no known position.`;
  if (step.kind === 'ambiguous') return `Not used: ${step.reference} may be ${step.choices.join(' or ')}.`;
  const radius = lengthText(step.radiusMetres);
  if (step.kind === 'result') return `So it lies within ${radius} of ${pointText(step)}.`;
  const note = step.kind === 'offset' || step.kind === 'distance' ? ', perhaps by road' : '';
  return `It lies ${groundText(step)}${note} (±${radius}).`;
}

function groundText(ground: Ground): string {
  switch (ground.kind) {
    case 'point':
      return `at ${pointText(ground)}`;
    case 'within':
      return `in ${ground.reference}`;
    case 'near':
      return `near ${ground.reference}`;
    case 'part':
      return `in the ${DIRECTION_WORDS[ground.direction]} of ${ground.reference}`;
    case 'side':
      return `${DIRECTION_WORDS[ground.direction]} of ${ground.reference}`;
    case 'distance':
      return `${lengthText(ground.metres)} from ${ground.reference}`;
    case 'offset':
      return `${lengthText(ground.metres)} ${DIRECTION_WORDS[ground.direction]} of ${ground.reference}`;
  }
}

function pointText({ lon, lat }: { lon: number; lat: number }): string {
  return `${Math.abs(lon).toFixed(4)} ${lon < 0 ? 'W' : 'E'}, ${Math.abs(lat).toFixed(4)} ${lat < 0 ? 'S' : 'N'}`;
}

export function lengthText(metres: number): string {
  return metres < 1000 ? `${Math.round(metres)} m` : `${Number((metres / 1000).toFixed(metres < 100_000 ? 1 : 0))} km`;
}
