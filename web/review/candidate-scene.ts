import type { CandidateEdits } from '../../src/domain/candidate.js';
import type { CandidateDetail } from '../../src/server/schemas/candidate-detail.js';
import { defineMessages } from '../i18n/messages.js';
import { relationCaption } from '../i18n/relations.js';
import type { MapScene } from '../map/scene.js';
import { hasOwnPosition } from './EditForm.js';

const text = defineMessages({ recorded: ['As recorded', '现有位置'] });

export function candidateScene(detail: CandidateDetail | undefined, edits: CandidateEdits = {}): MapScene {
  if (detail === undefined) return { key: '' };
  const { id, name, place, relations, references, namesakes, estimate } = detail;
  const isMoved = edits.location !== undefined;
  const isPlacing = hasOwnPosition(detail);
  const position = isMoved ? edits.location : isPlacing ? detail.location : place?.location;
  const recorded = isPlacing && place?.location ? [{ ...place.location, name: text.recorded }] : [];
  return {
    key: String(id),
    subject: position && {
      lon: position.lon,
      lat: position.lat,
      radiusMetres: position.radiusMetres,
      name: edits.name ?? name,
    },
    // Without a position, the region still shows where to put one.
    region: isPlacing && !(isMoved && position) ? detail.region : null,
    references: references.flatMap((reference) => {
      const relation = relations.find(({ referenceId }) => referenceId === reference.id);
      if (reference.location === null || relation === undefined) return [];
      return [
        {
          lon: reference.location.lon,
          lat: reference.location.lat,
          name: reference.name,
          caption: relationCaption(relation),
        },
      ];
    }),
    points: [
      ...recorded,
      ...namesakes.flatMap(({ location, parents }) => (location ? [{ ...location, name: parents.at(-1) + name }] : [])),
    ],
    surroundings: position ? null : estimate,
  };
}
