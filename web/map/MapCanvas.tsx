import { Layers, LocateFixed, MapPinOff, Minus, Plus } from 'lucide-react';
import 'maplibre-gl/dist/maplibre-gl.css';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Wgs84Box } from '../../src/domain/location.js';
import type { TileLayer } from '../../src/server/schemas/status.js';
import { urlOf, useApiList } from '../api/client.js';
import { defineMessages } from '../i18n/messages.js';
import { usePreferences } from '../shell/preferences.js';
import { Button } from '../ui/Button.js';
import { Empty } from '../ui/states.js';
import { MapController } from './controller.js';
import type { MapPoint, MapProps } from './scene.js';
import { mapStyle } from './style.js';

const text = defineMessages({
  zoomIn: ['Zoom in', '放大'],
  zoomOut: ['Zoom out', '缩小'],
  fit: ['Show the result again', '回到结果范围'],
  tiles: ['Show or hide the base map', '显示或隐藏在线底图'],
  tileFailure: [
    'The base map does not load. Check --tile-url and its key.',
    '底图加载失败，请检查 --tile-url 及其密钥。',
  ],
  drag: ['Drag the pin to correct the position', '拖动图钉可修正位置'],
  place: ['Click the map to give it a position', '点击地图可指定位置'],
  noMap: ['This browser cannot draw the map', '此浏览器无法绘制地图'],
  noMapAdvice: [
    'Turn on hardware acceleration (WebGL). Everything else works, and positions can be typed.',
    '请开启硬件加速（WebGL）。其他功能不受影响，坐标可直接输入。',
  ],
});

export default function MapCanvas({ tiles, ...props }: MapProps & { tiles: TileLayer | null }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const { theme } = usePreferences();
  const [controller, setController] = useState<MapController | null>(null);
  const [problem, setProblem] = useState<'webgl' | 'tiles' | null>(null);
  const [showsTiles, setShowsTiles] = useState(true);
  const [box, setBox] = useState<Wgs84Box | null>(null);
  const shownTiles = showsTiles ? tiles : null;
  const places = useApiList<{ items: MapPoint[] }>(
    box && urlOf('/api/map/places', { bbox: box.map((edge) => edge.toFixed(4)).join() }),
  ).data?.items;

  const onView = useEffectEvent((view: Wgs84Box): void => {
    setBox(view);
    props.onView?.(view);
  });
  useEffect(() => {
    try {
      const events = { onView: (view: Wgs84Box) => onView(view), onTileFailure: () => setProblem('tiles') };
      const created = new MapController(container.current as HTMLElement, events);
      setController(created);
      return () => created.map.remove();
    } catch {
      setProblem('webgl');
    }
  }, []);
  useEffect(
    () => controller?.setStyle(mapStyle(theme, shownTiles), shownTiles?.datum ?? 'wgs84'),
    [controller, theme, shownTiles],
  );
  useEffect(() => controller?.showPlaces(places ?? []), [controller, places]);
  useEffect(() => controller?.show(props));

  if (problem === 'webgl') return <Empty icon={MapPinOff} title={text.noMap} advice={text.noMapAdvice} />;
  const hint = props.onMove && (props.scene?.subject ? text.drag : text.place);
  const notice = problem === 'tiles' && showsTiles ? text.tileFailure : hint;
  return (
    <>
      <div ref={container} className="map-canvas" />
      {notice && <p className="map-hint">{notice}</p>}
      <div className="map-buttons">
        <Button icon={Plus} label={text.zoomIn} onClick={() => controller?.map.zoomIn()} />
        <Button icon={Minus} label={text.zoomOut} onClick={() => controller?.map.zoomOut()} />
        <Button icon={LocateFixed} label={text.fit} onClick={() => controller?.fit()} />
        {tiles && (
          <Button
            icon={Layers}
            label={text.tiles}
            aria-pressed={showsTiles}
            onClick={() => setShowsTiles(!showsTiles)}
          />
        )}
      </div>
      <p className="map-credit">{shownTiles?.attribution ?? 'Natural Earth'} · GeoNames</p>
    </>
  );
}
