/** `office` is DOCX or XLSX; `legacy` is the older DOC, XLS, WPS and ET, and any encrypted Office file. */
export type DocumentFormat = 'pdf' | 'office' | 'legacy';

const FORMAT_BY_SIGNATURE: Readonly<Record<string, DocumentFormat>> = {
  '25504446': 'pdf',
  '504b0304': 'office',
  d0cf11e0: 'legacy',
};

/** By the first bytes, as download scripts send any name and any type. */
export function documentFormatOf(body: Uint8Array): DocumentFormat | null {
  return FORMAT_BY_SIGNATURE[Buffer.from(body.subarray(0, 4)).toString('hex')] ?? null;
}

const ATTACHMENT_URL = /\.(docx?|xlsx?|pdf|wps|et|ofd)([?&]|$)|\/(download|downfile|attachment)\w*(\.\w+)?\?/i;

export function isAttachmentUrl(url: string): boolean {
  return ATTACHMENT_URL.test(url);
}
