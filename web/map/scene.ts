import type { Geometry } from 'geojson';
import type { Wgs84Box, Wgs84Point } from '../../src/domain/location.js';

export interface MapPoint extends Wgs84Point {
  name: string;
  /** Passed to `onPick`. */
  id?: number;
}

/** What a view lays over the backdrop and the known places. All is WGS-84. */
export interface MapScene {
  /** The map moves to show the scene whenever this changes. */
  key: string;
  /** The pin. */
  subject?: (MapPoint & { radiusMetres?: number }) | null;
  /** Where the subject may lie, or its own shape; without it, the circle of its radius is drawn. */
  region?: Geometry | null;
  /** Joined to the subject by lines. */
  references?: readonly (MapPoint & { caption?: string })[];
  points?: readonly MapPoint[];
  /** Not drawn, but kept in view. */
  surroundings?: (Wgs84Point & { radiusMetres: number }) | null;
}

export interface MapProps {
  /** Null while the next scene loads: the map stays as it is. */
  scene: MapScene | null;
  /** Makes the pin draggable. Without a pin, a click puts one down. */
  onMove?: (point: Wgs84Point) => void;
  onPick?: (id: number) => void;
  onPickPlace?: (placeId: number) => void;
  onView?: (box: Wgs84Box) => void;
}
