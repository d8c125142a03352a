import { areNested, COUNTY, finestOf, type Lineage, liesIn, rankOf } from './meanings.js';
import { sureMeaning } from './namesakes.js';
import type { PageNames } from './page-names.js';

/** A division must hold this share of a page's uses of division names to be the page's own region. */
const MIN_REGION_SHARE = 0.7;
const MIN_REGION_VOTES = 3;
/** A few divisions among a portal's many names come from its weather box or an advertisement. */
const MIN_VOTES_PER_NAME = 0.2;
const MIN_VOTES_PER_BLOCK = 0.02;
/** A division in the title needs less. */
const MIN_TITLE_REGION_SHARE = 0.4;

/** The division that a page as a whole is about. */
export function regionOf(names: PageNames): Lineage | null {
  const votes = votesOf(names);
  const isAboutPlaces =
    votes.length >= Math.max(MIN_VOTES_PER_NAME * names.nameCount, MIN_VOTES_PER_BLOCK * names.blocks.length);
  return regionByTitle(names, votes) ?? (isAboutPlaces ? regionByVote(votes) : null);
}

/** The places that the page names beyond doubt, a chain counting once. */
function votesOf({ occurrences, blocks }: PageNames): Lineage[] {
  return occurrences.flat().flatMap((occurrence) => {
    if (blocks[occurrence.blockIndex].zone === 'chrome' || occurrence.contained?.confirmed) return [];
    const { options } = occurrence;
    const meaning = sureMeaning(occurrence) ?? (options.length === 1 && options[0].fit === 'full' ? options[0] : null);
    return meaning === null ? [] : [meaning.lineage];
  });
}

/** Where the page puts its subject, or else the division that its title or main heading names and its text bears out. */
function regionByTitle(names: PageNames, votes: readonly Lineage[]): Lineage | null {
  const { subject, inTitle, inHeading } = names;
  const stated =
    subject !== null && names.divisionOf(subject) === null
      ? names.statedDivision(names.usesOf(subject.mention.name))
      : null;
  if (stated !== null) return stated;
  const [titled, headed] = [inTitle, inHeading].map((line) =>
    finestOf(
      line.map((name) => names.divisionOf(name) ?? names.divisionInName(name)).filter((lineage) => lineage !== null),
    ),
  );
  const region = headed !== null && (titled === null || liesIn(headed, titled[0])) ? headed : titled;
  if (region === null) return null;
  const agreeing = votes.filter((vote) => areNested(vote, region));
  if (agreeing.length < MIN_TITLE_REGION_SHARE * votes.length) return null;
  // Airports, farms and zones rank as townships, but a page about one is about its surroundings too.
  return rankOf(region[0]) > COUNTY && !/[镇乡道处木村]$/.test(region[0].name) && region.length > 1
    ? region.slice(1)
    : region;
}

/**
 * The lineage of the smallest division, down to a county, that holds most of the places named. A vote for a division
 * around it counts half against it: a page that keeps saying 陕西 is not about 西安.
 */
function regionByVote(votes: readonly Lineage[]): Lineage | null {
  const tallies = new Map<number, { lineage: Lineage; within: number; exact: number }>();
  for (const lineage of votes) {
    for (const [index, place] of lineage.entries()) {
      const tally = tallies.get(place.id) ?? { lineage: lineage.slice(index), within: 0, exact: 0 };
      tally.within++;
      if (index === 0) tally.exact++;
      tallies.set(place.id, tally);
    }
  }
  let region: Lineage | null = null;
  for (const { lineage, within } of tallies.values()) {
    if (within < MIN_REGION_VOTES || rankOf(lineage[0]) > COUNTY || lineage.length <= (region?.length ?? 0)) continue;
    const around = lineage.slice(1).reduce((sum, { id }) => sum + (tallies.get(id)?.exact ?? 0), 0);
    if (within >= MIN_REGION_SHARE * (votes.length - around / 2)) region = lineage;
  }
  return region;
}
