import { type FetchedPage, PageFailure } from '../domain/fetched-page.js';
import type { HttpReply } from '../net/reply.js';
import type { Settings } from '../settings/settings.js';
import { detectEncoding } from '../text/decode.js';
import { documentFormatOf } from './attachments/formats.js';

const MEDIA_TYPE = /^\s*(image|audio|video|font)\//i;

export function pageOfReply({ url, headers, body }: HttpReply, settings: Settings): Promise<FetchedPage> {
  const contentType = headers['content-type'] ?? null;
  return readablePage({ url, body, contentType, fetchedAt: new Date().toISOString() }, settings);
}

/**
 * What `readPage` can take: an attachment becomes HTML, and plain text gets a charset.
 * @throws PageFailure
 */
export async function readablePage(page: FetchedPage, settings: Settings): Promise<FetchedPage> {
  const format = documentFormatOf(page.body);
  if (format !== null) {
    const { convertAttachment } = await import('./attachments/convert.js');
    const html = await convertAttachment(page, format, settings);
    return { ...page, body: Buffer.from(html), contentType: 'text/html; charset=utf-8' };
  }
  const contentType = page.contentType ?? '';
  if (MEDIA_TYPE.test(contentType)) throw new PageFailure('binary', `it is a file of type ${contentType.slice(0, 40)}`);
  if (!/^\s*text\/plain\s*$/i.test(contentType)) return page;
  return { ...page, contentType: `text/plain; charset=${detectEncoding(page.body)}` };
}
