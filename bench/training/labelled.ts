import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../dist/domain/package-files.js';
import { labelledSpans, type RawSpan, readCorpus } from '../../dist/ner/corpus.js';
import type { LabelledSpan, LabelledText } from '../../dist/ner/labels.js';
import { foldText } from '../../dist/text/fold.js';

function jsonLines<Row>(path: string): Row[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export interface Passage {
  source: string;
  text: string;
}

export function readPassages(dataFolder: string): Passage[] {
  return jsonLines(join(dataFolder, 'places', 'unlabelled.jsonl'));
}

/** The sentences of the passages that `training/offsets.jsonl` labels. */
export function offsetLabelled(passages: readonly Passage[]): LabelledText[] {
  const rows = jsonLines<{ line: number; start: number; end: number; spans: RawSpan[] }>(
    packageFile('training/offsets.jsonl'),
  );
  return rows.map(({ line, start, end, spans }) => ({
    text: passages[line - 1].text.slice(start, end),
    spans: labelledSpans(spans),
  }));
}

/** Reads `[a place]` and `{a span that counts neither way}`. */
export function parseMarked(marked: string): LabelledText {
  const spans: LabelledSpan[] = [];
  const text = marked.replace(
    /\[(.+?)\]|\{(.+?)\}/g,
    (whole, place: string | undefined, unsure: string, at: number) => {
      const start = at - 2 * spans.length;
      spans.push({ start, end: start + whole.length - 2, kind: place === undefined ? 'unsure' : 'place' });
      return place ?? unsure;
    },
  );
  return { text, spans };
}

export function writtenSentences(): LabelledText[] {
  const folder = packageFile('training/sentences');
  return readdirSync(folder)
    .sort()
    .flatMap((file) => readFileSync(join(folder, file), 'utf8').split(/\r?\n/))
    .filter((line) => line !== '' && !line.startsWith('# '))
    .map(parseMarked);
}

/** `own` follows our convention; `loose` joins chains. */
export function labelledSources(dataFolder: string): Record<'own' | 'loose', LabelledText[]> {
  const corpus = (name: string, loose: boolean): LabelledText[] =>
    readCorpus(join(dataFolder, 'places', `${name}.train.jsonl`), { loose });
  const written = writtenSentences();
  return {
    // The written sentences alone read like web pages, so they count twice.
    own: [...corpus('open', false), ...offsetLabelled(readPassages(dataFolder)), ...written, ...written],
    loose: corpus('uner-gsdsimp', true),
  };
}

/** Folded. */
export function namesIn(texts: readonly LabelledText[]): string[] {
  return texts.flatMap(({ text, spans }) =>
    spans
      .filter(({ kind }) => kind === 'place' || kind === 'chain')
      .map(({ start, end }) => foldText(text.slice(start, end))),
  );
}
