import type { PlaceType } from '../domain/place.js';

/** GeoNames' feature classes, which Linked Places uses too. */
export const TYPE_OF_FEATURE_CLASS: Readonly<Record<string, PlaceType | undefined>> = {
  A: 'division',
  H: 'water',
  L: 'area',
  P: 'settlement',
  R: 'transport',
  S: 'building',
  T: 'landform',
  U: 'sea',
  V: 'area',
};

export const FEATURE_CLASS_OF_TYPE: Readonly<Record<PlaceType, string>> = {
  sea: 'H',
  water: 'H',
  landform: 'T',
  division: 'A',
  community: 'P',
  area: 'L',
  settlement: 'P',
  transport: 'R',
  utility: 'S',
  sight: 'S',
  building: 'S',
  institution: 'S',
};
