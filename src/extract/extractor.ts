import type { Claim, PageClaims } from '../domain/claim.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Mention } from '../domain/mention.js';
import { placeTypeOf } from '../ner/place-type.js';
import { tagPage } from '../ner/tag-page.js';
import { loadTagger } from '../ner/tagger.js';
import type { Page } from '../page/page.js';
import { publishedDate } from '../page/published-date.js';
import type { Settings } from '../settings/settings.js';
import { coordinateClaims } from '../spatial/coordinates/claims.js';
import { isBarePart, isGenericPhrase } from '../spatial/relations/generic-phrases.js';
import { loadSpatialLexicon } from '../spatial/relations/lexicon.js';
import { withMentions } from '../spatial/relations/recover-names.js';
import { type ParsedText, parseText } from '../spatial/relations/relations.js';
import { resolvePage } from '../spatial/resolve/resolve-page.js';
import { foldText, nameKey } from '../text/fold.js';
import { abbreviationClaims } from './abbreviations.js';
import { changeClaims } from './changes/change-claims.js';
import { fieldsOf } from './fields.js';
import { Labels } from './labels.js';
import { listedNames } from './listed-names.js';
import { withoutLookAlikes } from './look-alikes.js';
import { mentionClaims } from './mention-claims.js';
import { otherNameClaims } from './other-names.js';
import { outlineOf } from './outline.js';
import type { Reading } from './reading.js';
import { relationClaims } from './relation-claims.js';
import { withSplitNames } from './split-names.js';
import { isLargeDivision, isPlacedIn, subjectOf, untaggedOpenings } from './subject.js';
import { underMainNames, withWholeNames } from './whole-names.js';

/** Raise this when the same page would give other claims, so that archived pages are read again. */
const READER_REVISION = 3;

/** Shorter than 位于江边 states nothing. */
const MIN_STATEMENT_LENGTH = 4;

export interface Extractor {
  /** Changes with the tagger's model and with the readers. */
  readonly version: string;
  /** @param hintIds known places from the query, which tell namesakes apart */
  extract(page: Page, hintIds?: number[]): PageClaims;
}

export function createExtractor(settings: Settings, gazetteer: GazetteerView): Extractor {
  const tagger = loadTagger(settings.taggerModel);
  const lexicon = loadSpatialLexicon(settings.lexicons);
  const labels = new Labels(settings.lexicons);

  function read(page: Page, hintIds: number[]): Reading {
    const { blocks } = page;
    const tagged = tagPage(tagger, page).map((names, index) => withoutLookAlikes(blocks[index].folded, names));
    const mentions = withWholeNames(page, withSplitNames(page, tagged, gazetteer), gazetteer);
    const fields = fieldsOf(blocks, labels);
    const listed = listedNames(blocks, fields);
    const parsed = new Map<number, ParsedText>();
    const isKnown = knownNames(page, mentions, gazetteer);
    for (const [index, { text, folded, zone }] of blocks.entries()) {
      const listedHere = listed.get(index);
      if (listedHere !== undefined) {
        mentions[index] = listedHere;
      } else if (
        zone !== 'chrome' &&
        zone !== 'title' &&
        text.length >= MIN_STATEMENT_LENGTH &&
        lexicon.mayState(folded)
      ) {
        const parsedText = parseText(text, folded, mentions[index], lexicon, isKnown);
        parsed.set(index, parsedText);
        mentions[index] = parsedText.mentions;
      }
    }
    const subject = subjectOf(page, mentions, labels, gazetteer);
    const outline = outlineOf(blocks, mentions, fields, subject, labels);
    for (const named of new Set([...outline.topics, subject, ...untaggedOpenings(subject, blocks, mentions)])) {
      if (named === null || mentions[named.blockIndex].includes(named.mention)) continue;
      mentions[named.blockIndex] = withMentions(mentions[named.blockIndex], [named.mention]);
    }
    const referents = resolvePage(page, mentions, gazetteer, hintIds, {
      ...outline,
      isAddress: (index) => fields.get(index)?.role === 'position',
    });
    return {
      ...outline,
      page,
      mentions,
      parsed,
      fields,
      subject,
      referents,
      gazetteer,
    };
  }

  return {
    version: `${tagger.version}+${READER_REVISION}`,
    extract(page: Page, hintIds: number[] = []): PageClaims {
      const reading = read(page, hintIds);
      return { title: page.title, publishedAt: publishedDate(page), claims: claimsOf(reading) };
    },
  };
}

function claimsOf(reading: Reading): Claim[] {
  const { page, referents, subject, gazetteer } = reading;
  const coordinates = coordinateClaims({
    page,
    mentions: reading.mentions,
    referents,
    subject: subject?.mention.name ?? null,
    gazetteer,
  });
  const relations = relationClaims(reading);
  const changes = changeClaims(reading, relations);
  const stated = otherNameClaims(reading);
  // A table of renamings also reads as one of former names, which they are not while only proposed.
  const renamed = new Set(changes.map(({ from, to }) => `${from}|${to}`));
  const names = stated.filter(({ place, other, method }) => method !== 'field' || !renamed.has(`${other}|${place}`));
  const lasting = changes.filter(({ change }) => change !== 'transfer' && change !== 'split');
  // Another name of a place, or a name that is only proposed, is no new place.
  const accountedFor = keysOf([
    ...names.map(({ other }) => other),
    ...lasting.map(({ proposed, to }) => (proposed ? to : null)),
  ]);
  const reused = new Set(lasting.map(({ to }) => to));
  const ended = keysOf(lasting.map(({ proposed, from }) => (proposed || reused.has(from) ? null : from)));
  const mentions = mentionClaims(reading, accountedFor, ended);
  const abbreviations = abbreviationClaims(reading, mentions).filter(({ other }) => !accountedFor.has(nameKey(other)));
  const positions = underMainNames([...coordinates, ...relations], names, subject?.mention.name ?? null);
  const isOwnPlace = ({ place, about }: Claim): boolean =>
    about.placeId !== null || place === subject?.mention.name || !isCommonNoun(foldText(place));
  return [...[...mentions, ...positions, ...names].filter(isOwnPlace), ...abbreviations, ...changes];
}

/** 新区 and 瓮城 only stand for a place that the page has named before. */
function isCommonNoun(folded: string): boolean {
  return isBarePart(folded) || (folded.endsWith('区') && isGenericPhrase(folded));
}

function keysOf(names: readonly (string | null)[]): Set<string> {
  return new Set(names.flatMap((name) => (name === null ? [] : nameKey(name))));
}

/** The names that are tagged somewhere on the page, the one that its title opens with, and those of counties and larger divisions. */
function knownNames(
  page: Page,
  mentions: readonly (readonly Mention[])[],
  gazetteer: GazetteerView,
): (name: string) => boolean {
  let tagged: Set<string> | undefined;
  const [opening] = foldText(page.title).split(/[^\u4e00-\u9fff]/, 1);
  let isOpeningAPlace: boolean | undefined;
  return (name) => {
    tagged ??= new Set(
      page.blocks.flatMap(({ folded }, index) => mentions[index].map(({ start, end }) => folded.slice(start, end))),
    );
    if (name === opening) isOpeningAPlace ??= placeTypeOf(name) !== null || isPlacedIn(page.blocks, name);
    return tagged.has(name) || (name === opening && isOpeningAPlace) || isLargeDivision(name, gazetteer);
  };
}
