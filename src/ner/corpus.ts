import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { ToposcoutError } from '../domain/errors.js';
import { decodeText } from '../text/decode.js';
import { readJsonLines } from '../text/json-lines.js';
import type { LabelledSpan, LabelledText, SpanKind } from './labels.js';

export type RawSpan = readonly [start: number, end: number, label: string];

interface CorpusOptions {
  /** The file follows another convention: a place may be a whole chain, and an organisation may be a place. */
  loose?: boolean;
  encoding?: string;
}

const PLACE_LABEL = /^(PLACE|LOC|LOCATION|GPE|FAC|FACILITY|NS|SCENE|ADDRESS|地名|地点)(\.NAM)?$/i;
const ORGANISATION_LABEL = /^(ORG|ORGANI[SZ]ATION|NT|COMPANY|GOVERNMENT|机构)(\.NAM)?$/i;

function kindOf(label: string, loose: boolean): SpanKind {
  if (PLACE_LABEL.test(label)) return loose ? 'chain' : 'place';
  if (/^CHAIN$/i.test(label)) return 'chain';
  return /^UNSURE$/i.test(label) || (loose && ORGANISATION_LABEL.test(label)) ? 'unsure' : 'none';
}

export function labelledSpans(spans: readonly RawSpan[], loose = false): LabelledSpan[] {
  return spans.map(([start, end, label]) => ({ start, end, kind: kindOf(label.normalize('NFKC').trim(), loose) }));
}

/** Reads JSON Lines or CoNLL, told apart by the first line. */
export function readCorpus(path: string, { loose = false, encoding }: CorpusOptions = {}): LabelledText[] {
  const content = decodeText(readFileSync(path), encoding);
  const sentences = /^\s*[{[]\s*["{]/.test(content) ? jsonSentences(path, encoding) : conllSentences(path, content);
  if (sentences.length === 0) throw new ToposcoutError('invalid', `${path} holds no sentences. Check the path.`);
  return sentences.map(({ text, spans }) => ({ text, spans: labelledSpans(spans, loose) }));
}

interface Sentence {
  text: string;
  spans: RawSpan[];
}

const JSON_EXAMPLE = '{"text": "我住在南京", "spans": [[3, 5, "PLACE"]]}';
const OFFSET = z.int('must be a whole number');
const JSON_SPAN = z.tuple([OFFSET, OFFSET, z.string('must be a label')], 'must be a start, an end and a label');
const JSON_SENTENCE = z.object(
  { text: z.string('must be a text'), spans: z.array(JSON_SPAN, 'must be a list of spans') },
  'must be an object',
);

function jsonSentences(path: string, encoding?: string): Sentence[] {
  return readJsonLines(path, JSON_SENTENCE, JSON_EXAMPLE, encoding).map(({ value, where }) => {
    let previousEnd = 0;
    for (const [start, end] of value.spans.toSorted((a, b) => a[0] - b[0])) {
      const span = `${where}: the span [${start}, ${end}]`;
      if (start < 0 || end <= start || end > value.text.length) {
        throw new ToposcoutError(
          'invalid',
          `${span} is empty or outside the text of ${value.text.length} characters. Count from 0, and end after the last.`,
        );
      }
      if (start < previousEnd) throw new ToposcoutError('invalid', `${span} overlaps another. Keep one of them.`);
      previousEnd = end;
    }
    return value;
  });
}

const CONLL_TAG = /^(?:O|([BIMESLU])[-_](\S+)|([BIMES]))$/i;

/** A token and its tag a line, in the first and last column; an empty line ends a sentence. */
function conllSentences(path: string, content: string): Sentence[] {
  const sentences: Sentence[] = [];
  let text = '';
  let spans: [number, number, string][] = [];
  let openLabel: string | null = null;
  for (const [index, line] of [...content.split(/\r\n?|\n/), ''].entries()) {
    if (line.trim() === '' || line.startsWith('-DOCSTART-')) {
      if (text !== '') sentences.push({ text, spans });
      [text, spans, openLabel] = ['', [], null];
      continue;
    }
    const columns = line.trimEnd().split(/[ \t]+/);
    const tag = columns.length > 1 ? CONLL_TAG.exec(columns[columns.length - 1]) : null;
    if (tag === null) {
      if (line.startsWith('#')) continue;
      throw new ToposcoutError(
        'invalid',
        `${path}:${index + 1}: neither a token with its tag, such as "南 B-LOC", nor JSON such as ${JSON_EXAMPLE}`,
      );
    }
    const start = text.length;
    text += columns[0] || ' ';
    const position = (tag[1] ?? tag[3] ?? 'O').toUpperCase();
    const label = tag[2] ?? 'PLACE';
    if ('IMEL'.includes(position) && label === openLabel) spans[spans.length - 1][1] = text.length;
    else if (position !== 'O') spans.push([start, text.length, label]);
    openLabel = 'BIM'.includes(position) ? label : null;
  }
  return sentences;
}
