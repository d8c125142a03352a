import type { WorldDate } from '../domain/place.js';
import { dateOf, datesIn } from '../text/dates.js';
import { foldText } from '../text/fold.js';
import type { Page } from './page.js';
import type { PageNode } from './tree.js';

const PUBLISHED_META =
  /^(?:(?:article|og|bytedance):)?(?:published_?time|pub_?date|publish_?(?:date|time)|date_?published|release_?date|first_?published_?time|dc(?:terms)?\.(?:date|issued|created)|date)$/i;
const LABEL = /(?:发布|发表|发文|发稿|公开|公布|成文|印发|刊登)(?:日期|时间|于) ?:? ?$|(?:^|[ |])(?:日期|时间) ?: ?$/;
const DATE_IN_URL = /[/_t-]((?:19|20)\d\d)[/-]?(0[1-9]|1[0-2])[/-]?(0[1-9]|[12]\d|3[01])(?=[/_.-])/;

/** A byline is short: date, time, source and a few buttons. */
const MAX_BYLINE_LENGTH = 100;
/** How many blocks below the headline the byline may stand. */
const BYLINE_REACH = 6;
const FIRST_WEB_YEAR = '1995';

/** When the page says that it was published: by its metadata, its byline, or else its URL. */
export function publishedDate(page: Page): WorldDate | null {
  return fromMetadata(page) ?? fromByline(page) ?? fromUrl(page.url);
}

function fullDate(text: string | undefined): WorldDate | null {
  const date = datesIn(foldText(text?.slice(0, MAX_BYLINE_LENGTH) ?? ''))[0]?.date;
  return date?.length === 10 ? date : null;
}

function fromMetadata({ tree }: Page): WorldDate | null {
  for (const node of tree) {
    if (node.tag !== 'meta' && node.tag !== 'time' && node.tag !== 'script') continue;
    const date = fullDate(statedDate(node));
    if (date !== null) return date;
  }
  return null;
}

function statedDate({ tag, attributes, children }: PageNode): string | undefined {
  if (tag === 'script') {
    if (attributes.type !== 'application/ld+json') return undefined;
    return /"(?:datePublished|pubDate)"\s{0,9}:\s{0,9}"([^"]{8,40})"/.exec(children[0]?.text ?? '')?.[1];
  }
  const key =
    attributes.property ?? attributes.name ?? attributes.itemprop ?? ('pubdate' in attributes ? 'pubdate' : '');
  return PUBLISHED_META.test(key.trim()) ? (attributes.content ?? attributes.datetime) : undefined;
}

function fromByline({ blocks, title }: Page): WorldDate | null {
  let headline = Number.NEGATIVE_INFINITY;
  let unlabelled: WorldDate | null = null;
  for (const [index, { text, folded, zone }] of blocks.entries()) {
    if (zone === 'chrome' || zone === 'title' || text.length > MAX_BYLINE_LENGTH) continue;
    if (text.length >= 4 && title.startsWith(text)) headline = index;
    if (!/(?:19|20)\d\d ?[-/.年]/.test(folded) || folded.includes('。')) continue;
    const [found] = datesIn(folded);
    if (found?.date.length !== 10) continue;
    const before = found.start > 0 ? folded.slice(0, found.start) : (blocks[index - 1]?.folded.slice(-8) ?? '');
    const isNearHeadline = index > headline && index - headline <= BYLINE_REACH;
    // A bare 时间: also labels events and comments, away from the headline.
    if (LABEL.test(before) && (isNearHeadline || /[发公成印刊]/.test(before.slice(-7)))) return found.date;
    // In an infobox, a bare date is when the place was founded.
    const isBare = found.start === 0 && zone === 'body' && found.date >= FIRST_WEB_YEAR;
    if (isNearHeadline && (isBare || /来源|作者|记者|编辑|\d:\d\d/.test(folded))) unlabelled ??= found.date;
  }
  return unlabelled;
}

function fromUrl(url: string): WorldDate | null {
  // A local folder's name says when the user saved the page.
  const match = url.startsWith('http') ? DATE_IN_URL.exec(url) : null;
  return match && dateOf(Number(match[1]), Number(match[2]), Number(match[3]));
}
