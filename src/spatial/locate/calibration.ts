import type { DivisionLevel } from '../../domain/place.js';

// The constants of locating that were set against measured errors. Radii hold the true point four times in five.

/** Stated distances are often by road; the straight line is this share of them. */
export const STRAIGHT_SHARE = 0.8;
/** The radius of an offset, as a share of its distance. A bearing of eight points alone is up to 22.5° off. */
export const OFFSET_RADIUS_SHARE = 0.55;
/** A house number or a crossing lies within this many town radii of the seat. */
export const STREET_FACTOR = 1.5;
/** The radius of a county, as a share of the way to the second nearest county seat. */
export const COUNTY_SPACING_SHARE = 0.65;
/** The townships this near a city's seat show where its middle is. */
export const CITY_REACH_METRES = 18_000;
/** How far from its seat "east of X" or "in the east of X" lies, as a share of X's radius. */
export const SIDE_SHARE = 0.3;

/** The doubt about the spot in a division's main town that a distance is counted from. */
export const TOWN_RADIUS_METRES: Readonly<Record<DivisionLevel, number>> = {
  province: 8_000,
  prefecture: 6_000,
  county: 4_000,
  township: 2_000,
  village: 1_000,
};
