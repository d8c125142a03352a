import crfsuite from 'crfsuite';
import { allowedLabels, type LabelledText } from '../../dist/ner/labels.js';

/** The usual template for Chinese: five characters and their four pairs. */
export function characterFeatures(text: string): string[][] {
  const padded = `^^${text}$$`;
  return Array.from({ length: text.length }, (_, at) => [
    ...[0, 1, 2, 3, 4].map((offset) => `u${offset}${padded[at + offset]}`),
    ...[0, 1, 2, 3].map((offset) => `b${offset}${padded.slice(at + offset, at + offset + 2)}`),
  ]);
}

/** The binding takes no partial labels, so each character gets the first that it may have. */
export function trainCrfsuite(sentences: readonly LabelledText[], modelPath: string): crfsuite.Tagger {
  const trainer = new crfsuite.Trainer({ debug: false });
  trainer.set_params({ max_iterations: '50' });
  for (const sentence of sentences) {
    const labels = [...allowedLabels(sentence)].map((allowed) => 'OBMES'[Math.log2(allowed & -allowed)]);
    trainer.append(characterFeatures(sentence.text), labels);
  }
  trainer.train(modelPath);
  const tagger = new crfsuite.Tagger();
  tagger.open(modelPath);
  return tagger;
}
