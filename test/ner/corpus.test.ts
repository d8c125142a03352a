import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readCorpus } from '../../src/ner/corpus.js';
import { scratchFolder } from '../support/scratch.js';

function read(content, options) {
  const path = join(scratchFolder(), 'corpus.txt');
  writeFileSync(path, content);
  return readCorpus(path, options);
}

const SENTENCE = {
  text: '在南京玄武湖',
  spans: [
    { start: 1, end: 3, kind: 'place' },
    { start: 3, end: 6, kind: 'place' },
  ],
};
const BIO = '在 O\n南 B-LOC\n京 I-LOC\n玄 B-LOC\n武 I-LOC\n湖 I-LOC\n';

test.each([
  ['JSON Lines', '\ufeff\n{"text": "在南京玄武湖", "spans": [[1, 3, "PLACE"], [3, 6, " ｌｏｃ"]], "source": "x"}\r\n'],
  ['BIO', BIO],
  ['BIO in GBK with Windows line ends', iconv.encode(BIO.replaceAll('\n', '\r\n'), 'gbk')],
  ['BMES with tabs', '在\tO\n南\tB-GPE\n京\tE-GPE\n玄\tB_NS\n武\tM_NS\n湖\tE_NS'],
  ['words with more columns', '-DOCSTART- -X- O\n\n# id = 1\n在 p O\n南京 ns B-LOC\n玄武 ns B-LOC\n湖 n I-LOC\n\n\n'],
])('reads %s', (_, content) => {
  expect(read(content)).toEqual([SENTENCE]);
});

test('in a loose corpus a place may be a chain, and an organisation a place', () => {
  const content = '南京 B-LOC\n大学 B-ORG\n张三 B-PER';
  const kinds = (loose) => read(content, { loose })[0].spans.map(({ kind }) => kind);
  expect(kinds(false)).toEqual(['place', 'none', 'none']);
  expect(kinds(true)).toEqual(['chain', 'unsure', 'none']);
});

test.each([
  ['{"text": "南京", "spans": []}\n{"text": ', /corpus.txt:2: not valid JSON/],
  ['{"text": "南京"}', /corpus.txt:1: spans: must be a list of spans/],
  ['{"text": "南京", "spans": [[0, 2]]}', /corpus.txt:1: spans.0.*: must be a /],
  ['{"text": "南京", "spans": [[0, 3, "LOC"]]}', /corpus.txt:1: .*outside the text/],
  ['{"text": "南京市", "spans": [[0, 2, "LOC"], [1, 3, "LOC"]]}', /corpus.txt:1: .*overlaps/],
  ['南 B-LOC\n京\n', /corpus.txt:2: neither a token/],
  ['\n', /holds no sentences/],
])('names the fault in %j', (content, message) => {
  expect(() => read(content)).toThrow(message);
});
