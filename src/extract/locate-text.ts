import { ToposcoutError } from '../domain/errors.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Mention } from '../domain/mention.js';
import type { PlaceSummary } from '../domain/place.js';
import { loadTagger } from '../ner/tagger.js';
import { Page } from '../page/page.js';
import type { Settings } from '../settings/settings.js';
import { datumsOf } from '../spatial/coordinates/page-datum.js';
import { radiusMetresOf } from '../spatial/coordinates/precision.js';
import { pointsInProse } from '../spatial/coordinates/prose.js';
import { toWgs84 } from '../spatial/datum.js';
import { estimateLocation, type LocatingInput, type LocationEstimate } from '../spatial/locate/estimate.js';
import { stepOf } from '../spatial/locate/steps.js';
import { loadSpatialLexicon } from '../spatial/relations/lexicon.js';
import { withMentions } from '../spatial/relations/recover-names.js';
import { relationsInDescription, type TextRelation } from '../spatial/relations/relations.js';
import { divisionsInDescription, type NamedDivision } from '../spatial/resolve/description.js';
import { liesIn, lineageOf } from '../spatial/resolve/meanings.js';
import { resolvePage } from '../spatial/resolve/resolve-page.js';

export const MAX_DESCRIPTION_LENGTH = 10_000;
const SOURCE = 'text';

/** Estimates where a place lies from its address or a description of it. */
export type Locator = (description: string) => LocationEstimate;

export function createLocator(settings: Settings, gazetteer: GazetteerView): Locator {
  const tagger = loadTagger(settings.taggerModel);
  const lexicon = loadSpatialLexicon(settings.lexicons);
  return (description) => {
    if (description.length > MAX_DESCRIPTION_LENGTH) {
      const message = `A description may have ${MAX_DESCRIPTION_LENGTH} characters. For a whole page, use extract.`;
      throw new ToposcoutError('limit', message);
    }
    const page = new Page('', description.replace(/\s+/g, ' '), 'text');
    const { text, folded } = page.blocks[0] ?? { text: '', folded: '' };
    const tagged = tagger.tag(text);
    const divisions = divisionsInDescription(text, folded, tagged, gazetteer);
    const whole = divisions.filter(({ isInName }) => !isInName);
    const mentions = withMentions(
      tagged,
      whole.map(({ mention }) => mention),
    );
    const relations = relationsInDescription(text, mentions, lexicon);
    const parent = containerOf(divisions, relations, gazetteer);
    const referents = resolvePage(page, [mentions], gazetteer, parent === null ? [] : [parent.id]);
    const idOf = (mention: Mention): number | null => {
      const places = whole.find((division) => division.mention.start === mention.start)?.places;
      return places?.length === 1 ? places[0].id : referents.of(mention.name, 0).placeId;
    };

    const positions = relations.flatMap(({ reference, seat, term, topology, direction, metres }) => {
      const town = reference === null && seat !== null ? townAround(parent, gazetteer) : null;
      const named = reference ? { reference: reference.name, referenceId: idOf(reference) } : town;
      return named === null ? [] : [{ ...named, term, topology, direction, metres, source: SOURCE }];
    });
    const known = mentions.flatMap((mention) => {
      const place = gazetteer.summaryOf(idOf(mention) ?? -1);
      const isPlain = place?.level === null && !relations.some(({ reference }) => reference?.start === mention.start);
      const position = { term: '', topology: 'within', direction: null, metres: null, source: SOURCE } as const;
      return isPlain ? [{ ...position, reference: mention.name, referenceId: place.id }] : [];
    });
    const input = { parentId: parent?.id ?? null, points: pointsIn(page), relations: [...positions, ...known] };
    const estimate = estimateLocation(input, gazetteer);
    const undecided = whole.filter(({ places, mention }) => places.length > 1 && idOf(mention) === null);
    const doubts = undecided.map(({ mention, places }) => {
      const choices = places.map((place) =>
        lineageOf(place, gazetteer)
          .map(({ name }) => name)
          .reverse()
          .join(''),
      );
      return stepOf({ kind: 'ambiguous', reference: mention.name, choices });
    });
    return { ...estimate, steps: [...doubts, ...estimate.steps] };
  };
}

/** The end of the chain of divisions, leaving out those that the place is only measured from. */
function containerOf(
  divisions: readonly NamedDivision[],
  relations: readonly TextRelation[],
  gazetteer: GazetteerView,
): PlaceSummary | null {
  let container: PlaceSummary | null = null;
  for (const { mention, places, isInName } of divisions) {
    const isReference = relations.some(
      ({ reference, topology, seat }) => reference?.start === mention.start && topology !== 'within' && seat === null,
    );
    if (places.length !== 1 || isReference) continue;
    const lineage = lineageOf(places[0], gazetteer);
    if (container === null ? !isInName || divisions.length === 1 : liesIn(lineage, container)) container = places[0];
  }
  return container;
}

/** What a bare 县城 or 市区 means: the seat of the county or city that the place is in. */
function townAround(
  place: PlaceSummary | null,
  gazetteer: GazetteerView,
): { reference: string; referenceId: number } | null {
  const town =
    place && lineageOf(place, gazetteer).find(({ level, name }) => level !== 'township' && !name.endsWith('区'));
  return town ? { reference: town.name, referenceId: town.id } : null;
}

function pointsIn(page: Page): LocatingInput['points'] {
  const points = pointsInProse(page.blocks, () => false);
  const datums = datumsOf(points, page);
  return points.map(({ lon, lat, stepDegrees, range }, index) => {
    const written = { lon, lat, datum: datums[index] };
    return { point: toWgs84(written), radiusMetres: radiusMetresOf(written, stepDegrees, range), source: SOURCE };
  });
}
