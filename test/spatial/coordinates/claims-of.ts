import { EMPTY_GAZETTEER, type GazetteerView } from '../../../src/domain/gazetteer-view.js';
import { Page, type PageFormat } from '../../../src/page/page.js';
import { coordinateClaims } from '../../../src/spatial/coordinates/claims.js';
import { resolvePage } from '../../../src/spatial/resolve/resolve-page.js';
import { mentionsOf } from '../places.js';

interface Options {
  subject?: string | null;
  gazetteer?: GazetteerView;
  format?: PageFormat;
}

/** The tagger knows 青岚山, 白鹿村, 文澜路 and the test divisions. */
export function claimsOf(html: string, { subject = null, gazetteer = EMPTY_GAZETTEER, format }: Options = {}) {
  const page = new Page('http://example.test/', html, format);
  const mentions = mentionsOf(page, ['青岚山', '白鹿村', '文澜路']);
  return coordinateClaims({ page, mentions, referents: resolvePage(page, mentions, gazetteer), subject, gazetteer });
}

/** Each claim as `name lon lat datum`. */
export function read(...parameters: Parameters<typeof claimsOf>) {
  return claimsOf(...parameters).map(
    ({ place, written: { lon, lat, datum } }) => `${place} ${+lon.toFixed(4)} ${+lat.toFixed(4)} ${datum}`,
  );
}
