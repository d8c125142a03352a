import { EMPTY_GAZETTEER } from '../../src/domain/gazetteer-view.js';
import { createExtractor } from '../../src/extract/extractor.js';
import { sortClaims } from '../../src/extract/sorted-claims.js';
import { Page } from '../../src/page/page.js';
import { resolveSettings } from '../../src/settings/settings.js';

export const extractor = createExtractor(resolveSettings(), EMPTY_GAZETTEER);

export function claimsOfHtml(html: string) {
  return sortClaims(extractor.extract(new Page('http://example.org/', html)));
}

export function claimsOfText(text: string) {
  return sortClaims(extractor.extract(new Page('http://example.org/', text, 'text')));
}
