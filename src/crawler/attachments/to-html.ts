import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { unzipSync, zipSync } from 'fflate';

export interface Attachment {
  body: Uint8Array;
  format: 'pdf' | 'office';
}

const MAX_UNPACKED_MEGABYTES = 200;

/** Runs in a thread of its own. @throws Error whose message says, for a person, why the file cannot be read */
export default async function attachmentToHtml({ body, format }: Attachment): Promise<string> {
  // The readers' warnings would land on stdout, among the command's data.
  console.log = () => {};
  const content = format === 'pdf' ? await pdfToHtml(body) : await officeToHtml(body);
  // A notice opens with its heading.
  const title = content.match(/^<(?:p|h\d)>(?:<strong>)?([^<。]{2,100})</)?.[1] ?? '';
  return `<!doctype html><html><head><title>${title}</title></head><body>${content}</body></html>`;
}

function officeToHtml(body: Uint8Array): Promise<string> {
  let unpackedBytes = 0;
  // Unpacked here first, within a limit and without the pictures, since the readers would unpack anything.
  const parts = unzipSync(body, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/i.test(name)) return false;
      unpackedBytes += originalSize;
      if (unpackedBytes <= MAX_UNPACKED_MEGABYTES * 2 ** 20) return true;
      throw new Error(`it unpacks to over ${MAX_UNPACKED_MEGABYTES} MB`);
    },
  });
  const stored = Buffer.from(zipSync(parts, { level: 0 }));
  const names = Object.keys(parts);
  if (names.some((name) => name.startsWith('word/'))) return docxToHtml(stored);
  if (names.some((name) => name.startsWith('xl/'))) return xlsxToHtml(stored);
  throw new Error('it is a ZIP or OFD file, not a DOCX or XLSX document');
}

async function docxToHtml(buffer: Buffer): Promise<string> {
  const { default: mammoth } = await import('mammoth');
  const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
  return (await mammoth.convertToHtml({ buffer }, { convertImage })).value;
}

async function xlsxToHtml(buffer: Buffer): Promise<string> {
  const { default: readXlsxFile } = await import('read-excel-file/node');
  const cellOf = (value: unknown): string =>
    `<td>${escapeHtml(value instanceof Date ? value.toISOString().slice(0, 10) : String(value ?? ''))}</td>`;
  const rowOf = (row: unknown[]): string =>
    row.every((value) => value === null) ? '' : `<tr>${row.map(cellOf).join('')}</tr>`;
  return (await readXlsxFile(buffer)).map(({ data }) => `<table>${data.map(rowOf).join('')}</table>`).join('');
}

async function pdfToHtml(body: Uint8Array): Promise<string> {
  const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  // Chinese PDFs often name one of Adobe's character tables instead of carrying their own.
  const cMapUrl = `${dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))}/cmaps/`;
  const loading = getDocument({ data: body, cMapUrl, isEvalSupported: false, verbosity: 0 });
  try {
    const document = await loading.promise;
    let text = '';
    for (let number = 1; number <= document.numPages; number++) {
      const { items } = await (await document.getPage(number)).getTextContent();
      for (const item of items) if ('str' in item) text += item.hasEOL ? `${item.str}\n` : item.str;
      text += '\n';
    }
    // Without page numbers, which would stand in the middle of a sentence.
    const lines = text.split('\n');
    const paragraphs = paragraphsOf(lines.map((line) => line.trim()).filter((line) => !/^[-—\s\d]*$/.test(line)));
    if (paragraphs.length === 0) throw new Error('the PDF holds no text that can be read; it may be a scan');
    return paragraphs.map((paragraph) => `<p>${escapeHtml(paragraph)}</p>`).join('');
  } finally {
    await loading.destroy();
  }
}

/** A PDF has only lines, and they break inside names. A nearly full line that ends no sentence runs on. */
function paragraphsOf(lines: string[]): string[] {
  const lengths = lines.map((line) => line.length).sort((a, b) => a - b);
  const fullLength = Math.max(12, lengths[Math.floor(lengths.length * 0.9)] * 0.7);
  const paragraphs: string[] = [];
  let runsOn = false;
  for (const line of lines) {
    if (runsOn) paragraphs[paragraphs.length - 1] += /^[a-z]/i.test(line) ? ` ${line}` : line;
    else paragraphs.push(line);
    // Columns of a table row are set apart by spaces.
    const isRow = (line.match(/\p{Script=Han} \p{Script=Han}/gu)?.length ?? 0) > 1;
    runsOn = line.length >= fullLength && !isRow && !/[。！？：]$/.test(line);
  }
  return paragraphs;
}

function escapeHtml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}
