import { decodeBuffer } from 'encoding-sniffer';
import { type FetchedPage, PageFailure } from '../domain/fetched-page.js';
import { Page, type PageFormat } from './page.js';

/** Some sites put their charset after long comments and scripts. */
const CHARSET_SEARCH_BYTES = 16_384;

/** @throws PageFailure for a binary, oversized or too deeply nested page */
export function readPage({ url, body, contentType }: Pick<FetchedPage, 'url' | 'body' | 'contentType'>): Page {
  const source = decodeBuffer(Buffer.from(body.buffer, body.byteOffset, body.byteLength), {
    transportLayerEncodingLabel: contentType?.match(/charset\s*=\s*["']?([\w-]+)/i)?.[1],
    defaultEncoding: 'utf-8',
    maxBytes: CHARSET_SEARCH_BYTES,
  });
  const opening = source.slice(0, 1024);
  if (opening.includes('\0') || opening.startsWith('%PDF-')) throw new PageFailure('binary', 'it is a binary file');
  return new Page(url, source, formatOf(contentType ?? '', opening));
}

function formatOf(contentType: string, opening: string): PageFormat {
  if (/^text\/plain/i.test(contentType)) return 'text';
  if (/<!doctype html|<html/i.test(opening)) return 'html';
  return /[/+]xml/i.test(contentType) || opening.trimStart().startsWith('<?xml') ? 'xml' : 'html';
}
