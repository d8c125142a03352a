import type { Direction, UncertainPoint } from '../domain/location.js';
import type { RelativePosition } from '../domain/relation.js';
import { DIRECTION_WORDS, lengthText } from '../spatial/locate/steps.js';

export function describePoint(location: UncertainPoint | null): string {
  if (location === null) return '';
  return `${location.lon.toFixed(4)}, ${location.lat.toFixed(4)} ±${lengthText(location.radiusMetres)}`;
}

export function describeDirection(direction: Direction): string {
  return DIRECTION_WORDS[direction];
}

/** Such as "25 km south-east of 敦煌市". */
export function describeRelation({ topology, direction, metres, term }: RelativePosition, reference: string): string {
  const distance = metres === null ? '' : `${lengthText(metres)} `;
  if (direction !== null)
    return `${distance}${topology === 'within' ? 'in the ' : ''}${DIRECTION_WORDS[direction]} of ${reference}`;
  if (metres !== null) return `${distance}from ${reference}`;
  return topology === 'within' ? `in ${reference}` : `${topology ?? 'by'} ${reference} (${term})`;
}

/** Cut to fit a table's cell. */
export function shorten(text: string, maxLength: number): string {
  const characters = [...text];
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join('')}…` : text;
}
