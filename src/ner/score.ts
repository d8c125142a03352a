import type { Mention, Span } from '../domain/mention.js';
import type { LabelledText } from './labels.js';
import type { Tagger } from './tagger.js';

export interface Judgement {
  text: string;
  right: Mention[];
  wrong: Mention[];
  missed: Span[];
}

export interface Scores {
  precision: number;
  recall: number;
  f1: number;
}

/** Only exact spans are right. An answer where the labels are unsure counts neither way. */
export function judge(tagger: Tagger, { text, spans }: LabelledText): Judgement {
  const answers = tagger.tag(text);
  const places = spans.filter(({ kind }) => kind === 'place');
  const keyOf = ({ start, end }: Span): string => `${start}-${end}`;
  const placeKeys = new Set(places.map(keyOf));
  const answerKeys = new Set(answers.map(keyOf));
  const unsure = new Uint8Array(text.length);
  for (const { start, end, kind } of spans) unsure.fill(kind === 'unsure' || kind === 'chain' ? 1 : 0, start, end);
  return {
    text,
    right: answers.filter((answer) => placeKeys.has(keyOf(answer))),
    wrong: answers.filter(
      (answer) => !placeKeys.has(keyOf(answer)) && !unsure.subarray(answer.start, answer.end).includes(1),
    ),
    missed: places.filter((place) => !answerKeys.has(keyOf(place))),
  };
}

export function scoresOf(judgements: readonly Judgement[]): Scores {
  const [right, wrong, missed] = (['right', 'wrong', 'missed'] as const).map((outcome) =>
    judgements.reduce((count, judgement) => count + judgement[outcome].length, 0),
  );
  return {
    precision: right / Math.max(1, right + wrong),
    recall: right / Math.max(1, right + missed),
    f1: (2 * right) / Math.max(1, 2 * right + wrong + missed),
  };
}
