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
import { type LocatingStep, stepOf } from '../spatial/locate/steps.js';
import { loadSpatialLexicon } from '../spatial/relations/lexicon.js';
import { withMentions } from '../spatial/relations/recover-names.js';
import { relationsInDescription, type TextRelation } from '../spatial/relations/relations.js';
import { divisionsInDescription, type NamedDivision } from '../spatial/resolve/description.js';
import { liesIn, lineageOf } from '../spatial/resolve/meanings.js';
import { resolvePage } from '../spatial/resolve/resolve-page.js';

const MAX_DESCRIPTION_LENGTH = 10_000;
const SOURCE = 'text';
const STREET_ADDRESS = /[路街巷道弄坊里]\d{1,5}号|[路街道].{0,2}交[叉汇]|路口|地铁|大厦/;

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
    const mentions = cutAround(tagged, whole);
    const relations = relationsInDescription(text, mentions, lexicon);
    const parent = containerOf(divisions, relations, gazetteer);
    const referents = resolvePage(page, [mentions], gazetteer, parent === null ? [] : [parent.id]);
    const idOf = ({ name, start }: Mention): number | null => {
      const places = whole.find(({ mention }) => mention.start === start)?.places;
      return places?.length === 1 ? places[0].id : referents.of(name, 0).placeId;
    };
    const input: LocatingInput = {
      parentId: parent?.id ?? null,
      isInTown: STREET_ADDRESS.test(folded) && !/[村乡镇]/.test(folded),
      points: pointsIn(page),
      relations: [
        ...statedPositions(relations, idOf, parent, gazetteer),
        ...sitesAmong(mentions, relations, idOf, gazetteer),
      ],
    };
    const estimate = estimateLocation(input, gazetteer);
    const undecided = whole.filter(({ places, mention }) => places.length > 1 && idOf(mention) === null);
    return { ...estimate, steps: [...undecided.map((division) => doubtAbout(division, gazetteer)), ...estimate.steps] };
  };
}

/** The divisions, and what is left of the tagger's names around them: 孔司路 of 兴庆区孔司路. */
function cutAround(tagged: readonly Mention[], divisions: readonly NamedDivision[]): readonly Mention[] {
  const cuts = divisions.map(({ mention }) => mention);
  const rests = tagged.flatMap((mention) => {
    const start = cuts.findLast(({ start, end }) => start < mention.end && end > mention.start)?.end ?? mention.start;
    return mention.end - start < 2 ? [] : [{ ...mention, start, name: mention.name.slice(start - mention.start) }];
  });
  return withMentions(rests, cuts);
}

function statedPositions(
  relations: readonly TextRelation[],
  idOf: (mention: Mention) => number | null,
  parent: PlaceSummary | null,
  gazetteer: GazetteerView,
): LocatingInput['relations'] {
  return relations.flatMap(({ reference, seat, term, topology, direction, metres }) => {
    const town = reference === null && seat !== null ? townAround(parent, gazetteer) : null;
    const named = reference ? { reference: reference.name, referenceId: idOf(reference) } : town;
    return named === null ? [] : [{ ...named, term: (seat ?? '') + term, topology, direction, metres, source: SOURCE }];
  });
}

/** An address that names a known site, and says nothing more of it, is in that site. */
function sitesAmong(
  mentions: readonly Mention[],
  relations: readonly TextRelation[],
  idOf: (mention: Mention) => number | null,
  gazetteer: GazetteerView,
): LocatingInput['relations'] {
  const within = { term: '', topology: 'within', direction: null, metres: null, source: SOURCE } as const;
  return mentions.flatMap((mention) => {
    const referenceId = relations.some(({ reference }) => reference?.start === mention.start) ? null : idOf(mention);
    const isSite = referenceId !== null && gazetteer.summaryOf(referenceId)?.level === null;
    return isSite ? [{ ...within, reference: mention.name, referenceId }] : [];
  });
}

function doubtAbout({ mention, places }: NamedDivision, gazetteer: GazetteerView): LocatingStep {
  const choices = places.map((place) => lineageOf(place, gazetteer).reduce((chain, { name }) => name + chain, ''));
  return stepOf({ kind: 'ambiguous', reference: mention.name, choices });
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
