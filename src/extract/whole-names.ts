import type { Claim, NameClaim } from '../domain/claim.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Mention } from '../domain/mention.js';
import type { Page } from '../page/page.js';
import { foldText, nameKey } from '../text/fold.js';
import { isLargeDivision } from './subject.js';

const OWNER_TYPES: ReadonlySet<Mention['type']> = new Set(['institution', 'sight', 'landform', 'building', 'area']);
const UNIVERSITY = /(?:大学|学院)$/;
const UNIT = /(?:校区|分校|馆|医院|招待所)$/;

/**
 * The tagger cuts an owner from its part (南京师范大学 / 仙林宾馆). This joins them again wherever the page's title,
 * one of its headings or the gazetteer has the two as one name, and always for a university's units, such as 闵行校区.
 */
export function withWholeNames(
  page: Page,
  mentions: readonly (readonly Mention[])[],
  gazetteer: GazetteerView,
): (readonly Mention[])[] {
  const title = foldText(page.title);
  const headings = new Set(page.blocks.flatMap(({ zone, folded }) => (zone === 'heading' ? folded : [])));
  const isOneName = (owner: Mention, part: Mention, whole: string): boolean =>
    (isUnitOfUniversity(owner, part) ||
      headings.has(whole) ||
      title.includes(whole) ||
      gazetteer.placesNamed(whole).length > 0) &&
    !isLargeDivision(owner.name, gazetteer);

  return mentions.map((inBlock, blockIndex) => {
    if (inBlock.length < 2) return inBlock;
    const { text, folded } = page.blocks[blockIndex];
    const joined: Mention[] = [];
    for (const part of inBlock) {
      const owner = joined.at(-1);
      if (
        owner?.end === part.start &&
        OWNER_TYPES.has(owner.type) &&
        isOneName(owner, part, folded.slice(owner.start, part.end))
      ) {
        const confidence = Math.max(owner.confidence, part.confidence);
        joined[joined.length - 1] = {
          ...part,
          name: text.slice(owner.start, part.end),
          start: owner.start,
          confidence,
        };
      } else {
        joined.push(part);
      }
    }
    return joined;
  });
}

function isUnitOfUniversity(owner: Mention, part: Mention): boolean {
  return UNIVERSITY.test(foldText(owner.name)) && UNIT.test(foldText(part.name));
}

/** Restates what a page says of a place under an alias as said of its main name, so that it makes one candidate. */
export function underMainNames(claims: readonly Claim[], names: readonly NameClaim[], subject: string | null): Claim[] {
  const mainNames = new Map<string, NameClaim | null>();
  for (const claim of names) {
    const key = nameKey(claim.other);
    // An alias that two places share stands for neither, and the page's own name for its subject stays.
    if (claim.nameKind === 'alias')
      mainNames.set(key, mainNames.has(key) || key === nameKey(subject ?? '') ? null : claim);
  }
  if (mainNames.size === 0) return [...claims];
  const mainNameOf = (name: string, placeId: number | null): NameClaim | null => {
    const main = mainNames.get(nameKey(name)) ?? null;
    return placeId === null || placeId === main?.about.placeId ? main : null;
  };
  return claims.flatMap((claim): Claim | Claim[] => {
    const main = mainNameOf(claim.place, claim.about.placeId);
    const restated = main === null ? claim : { ...claim, place: main.place, type: main.type, about: main.about };
    if (restated.kind !== 'relation') return restated;
    const reference = mainNameOf(restated.reference, restated.referenceAbout.placeId);
    if ((reference?.place ?? restated.reference) === restated.place) return [];
    return reference === null ? restated : { ...restated, reference: reference.place, referenceAbout: reference.about };
  });
}
