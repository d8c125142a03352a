import { strToU8, zipSync } from 'fflate';
import writeXlsxFile from 'write-excel-file/node';

export function docxOf(...paragraphs: string[]) {
  const body = paragraphs.map((text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`).join('');
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  const document = `<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`;
  return Buffer.from(zipSync({ 'word/document.xml': strToU8(document) }));
}

export function xlsxOf(rows: (string | number)[][]): Promise<Buffer> {
  return writeXlsxFile(rows).toBuffer();
}

/** One page of these lines. With `encoding`, the font names one of Adobe's tables instead of carrying its own. */
export function pdfOf(lines: string[], encoding: 'UniGB-UCS2-H' | null = null) {
  const hexOf = (text: string) => Buffer.from(text, 'utf16le').swap16().toString('hex');
  const stream = (text: string) => `<< /Length ${text.length} >>\nstream\n${text}\nendstream`;
  const pairs = [...new Set(lines.join(''))].map((character) => `<${hexOf(character)}> <${hexOf(character)}>`);
  const ordering = `/CIDSystemInfo << /Registry (Adobe) /Ordering (${encoding ? 'GB1' : 'Identity'}) /Supplement 2 >>`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>',
    stream(`BT /F 12 Tf 20 TL 50 800 Td ${lines.map((line) => `<${hexOf(line)}> Tj T*`).join(' ')} ET`),
    `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /DescendantFonts [6 0 R] /Encoding /${encoding ?? 'Identity-H /ToUnicode 7 0 R'} >>`,
    `<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light ${ordering} /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 4 >> >>`,
    stream(
      `begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange ${pairs.length} beginbfchar ${pairs.join(' ')} endbfchar endcmap`,
    ),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`);
}
