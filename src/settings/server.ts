import { listSetting, numberSetting, textSetting } from './spec.js';

export const SERVER_SETTINGS = {
  host: textSetting('address', '127.0.0.1', 'the address to listen on; any but loopback requires a token'),
  port: numberSetting(8730, { min: 0, max: 65_535, whole: true }, 'the port to listen on; 0 takes a free one'),
  token: textSetting('secret', null, 'what every request must carry (default: none on loopback, else a random one)'),
  reconcileOrigins: listSetting('origin', 'web sites that may call /reconcile, besides those on this computer'),
  tileUrl: listSetting('url', 'map tiles, with {z}, {x} and {y}; repeat it to lay labels over a base map'),
  tileDatum: textSetting('datum', null, "the tiles' datum, wgs84 or gcj02 (default: by their host)"),
  tileAttribution: textSetting('text', null, 'the credit shown on the map (default: by the host of the tiles)'),
};
