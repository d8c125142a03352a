import { lazy, type ReactNode, Suspense } from 'react';
import { useStatus } from '../api/client.js';
import { Loading } from '../ui/states.js';
import type { MapProps } from './scene.js';

const MapCanvas = lazy(() => import('./MapCanvas.js'));

/** The map's code is large, so the rest of a view does not wait for it. */
export function MapView(props: MapProps): ReactNode {
  const status = useStatus();
  return (
    <div className="map">
      <Suspense fallback={<Loading />}>{status && <MapCanvas {...props} tiles={status.tiles} />}</Suspense>
    </div>
  );
}
