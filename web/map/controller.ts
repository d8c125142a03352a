import type { GeoJSON } from 'geojson';
import {
  type GeoJSONSource,
  type LngLat,
  Map as MapLibre,
  type MapMouseEvent,
  Marker,
  ScaleControl,
  type StyleSpecification,
  setWorkerUrl,
} from 'maplibre-gl';
import workerUrl from 'maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url';
import type { Datum, Wgs84Box, Wgs84Point } from '../../src/domain/location.js';
import { fromWgs84, toWgs84 } from '../../src/spatial/datum.js';
import { loadLand } from './land.js';
import { extentOf, gridOverlay, pointsOverlay, positionOf, sceneOverlays } from './overlays.js';
import type { MapPoint, MapProps, MapScene } from './scene.js';
import { DOT, dotImage, type Overlay, SUBJECT_COLOUR } from './style.js';

const FIT_PADDING_PIXELS = 44;
const PICK_PIXELS = 6;

type MapHandlers = Omit<MapProps, 'scene'>;

interface MapEvents {
  onView: (box: Wgs84Box) => void;
  onTileFailure: () => void;
}

/** Drives MapLibre. Callers give and get WGS-84; only what is drawn is in the datum of the tiles. */
export class MapController {
  readonly map: MapLibre;
  private readonly pin = new Marker({ color: SUBJECT_COLOUR, scale: 0.85 });
  private readonly overlays = new Map<Overlay, GeoJSON>();
  private handlers: MapHandlers = {};
  private scene: MapScene = { key: '' };
  private places: readonly MapPoint[] = [];
  private datum: Datum = 'wgs84';

  /** @throws where the browser has no WebGL */
  constructor(container: HTMLElement, events: MapEvents) {
    setWorkerUrl(workerUrl);
    const fixedNorth = { dragRotate: false, touchPitch: false, maxPitch: 0 };
    this.map = new MapLibre({ container, attributionControl: false, fadeDuration: 0, maxZoom: 19, ...fixedNorth });
    this.map.keyboard.disableRotation();
    this.map.touchZoomRotate.disableRotation();
    this.map.addControl(new ScaleControl({ maxWidth: 90 }));
    this.map.on('style.load', () => {
      this.map.addImage(DOT, dotImage(), { pixelRatio: 2 });
      for (const [name, data] of this.overlays) this.draw(name, data);
    });
    this.map.on('moveend', () => {
      const box = this.map.getBounds().toArray().flat() as Wgs84Box;
      if (!(box[2] > box[0])) return;
      this.draw('grid', gridOverlay(box));
      const plain = (lon: number, lat: number): [number, number] =>
        positionOf(toWgs84({ lon, lat, datum: this.datum }));
      events.onView([...plain(Math.max(-180, box[0]), box[1]), ...plain(Math.min(180, box[2]), box[3])]);
    });
    this.map.on('error', (event) => {
      if ('sourceId' in event && String(event.sourceId).startsWith('tiles')) events.onTileFailure();
      else console.error(event.error);
    });
    this.map.on('click', (event) => this.click(event));
    this.map.on('mousemove', (event) => {
      this.map.getCanvas().style.cursor = this.actionAt(event) ? 'pointer' : '';
    });
    this.pin.on('dragend', () => this.handlers.onMove?.(this.wgs84Of(this.pin.getLngLat())));
    void loadLand().then((land) => this.draw('land', land));
    this.fit();
  }

  setStyle(style: StyleSpecification, datum: Datum): void {
    this.datum = datum;
    this.map.setStyle(style, { diff: false });
    this.drawScene();
  }

  show({ scene, ...handlers }: MapProps): void {
    const before = this.scene;
    this.scene = scene ?? before;
    this.handlers = handlers;
    if (JSON.stringify(before) !== JSON.stringify(this.scene)) this.drawScene();
    this.pin.setDraggable(handlers.onMove !== undefined);
    if (before.key !== this.scene.key) this.fit();
  }

  showPlaces(places: readonly MapPoint[]): void {
    this.places = places;
    const { subject, references = [], points = [] } = this.scene;
    const keyOf = ({ name, lon }: MapPoint): string => `${name} ${lon}`;
    const inScene = new Set([...(subject ? [subject] : []), ...references, ...points].map(keyOf));
    const others = places.filter((place) => !inScene.has(keyOf(place)));
    this.draw('places', pointsOverlay(others, this.datum));
  }

  fit(): void {
    const [west, south, east, north] = extentOf(this.scene);
    const drawn = (lon: number, lat: number): [number, number] => positionOf(fromWgs84({ lon, lat }, this.datum));
    this.map.fitBounds([drawn(west, south), drawn(east, north)], { padding: FIT_PADDING_PIXELS, animate: false });
  }

  private drawScene(): void {
    const { scene } = this;
    for (const [name, data] of Object.entries(sceneOverlays(scene, this.datum))) this.draw(name as Overlay, data);
    this.showPlaces(this.places);
    if (scene.subject) this.pin.setLngLat(positionOf(fromWgs84(scene.subject, this.datum))).addTo(this.map);
    else this.pin.remove();
  }

  /** What is drawn before the style has loaded is kept, and drawn then. */
  private draw(name: Overlay, data: GeoJSON): void {
    this.overlays.set(name, data);
    void this.map.getSource<GeoJSONSource>(name)?.setData(data);
  }

  private click(event: MapMouseEvent): void {
    const action = this.actionAt(event);
    if (action) action();
    else if (!this.scene.subject) this.handlers.onMove?.(this.wgs84Of(event.lngLat));
  }

  private actionAt({ point: { x, y } }: MapMouseEvent): (() => void) | null {
    const around: [[number, number], [number, number]] = [
      [x - PICK_PIXELS, y - PICK_PIXELS],
      [x + PICK_PIXELS, y + PICK_PIXELS],
    ];
    for (const { source, properties } of this.map.queryRenderedFeatures(around)) {
      const pick = source === 'places' ? this.handlers.onPickPlace : this.handlers.onPick;
      if (pick && typeof properties.id === 'number') return () => pick(properties.id);
    }
    return null;
  }

  private wgs84Of(position: LngLat): Wgs84Point {
    return toWgs84({ lon: position.wrap().lng, lat: position.lat, datum: this.datum });
  }
}
