import crfsuite from 'crfsuite';
import { allowedLabels, type LabelledText } from '../../dist/ner/labels.js';
import { wordsOf } from '../../dist/text/words.js';

/** The usual template for Chinese: five characters and their four pairs. */
export function characterFeatures(text: string): string[][] {
  const padded = `^^${text}$$`;
  return Array.from({ length: text.length }, (_, at) => [
    ...[0, 1, 2, 3, 4].map((offset) => `u${offset}${padded[at + offset]}`),
    ...[0, 1, 2, 3].map((offset) => `b${offset}${padded.slice(at + offset, at + offset + 2)}`),
  ]);
}

/** Adds each character's word, its place in it, and the words beside it. Our own features hold these and more. */
export function wordFeatures(text: string): string[][] {
  const features = characterFeatures(text);
  let at = 0;
  wordsOf(text).forEach((word, index, words) => {
    for (let offset = 0; offset < word.length; offset++) {
      features[at++].push(`w${word}`, `p${offset}/${word.length}`, `l${words[index - 1]}`, `r${words[index + 1]}`);
    }
  });
  return features;
}

/** The binding takes no partial labels, so each character gets the first that it may have. */
export function trainCrfsuite(
  sentences: readonly LabelledText[],
  modelPath: string,
  featuresOf = characterFeatures,
): crfsuite.Tagger {
  const trainer = new crfsuite.Trainer({ debug: false });
  trainer.set_params({ max_iterations: '50' });
  for (const sentence of sentences) {
    const labels = [...allowedLabels(sentence)].map((allowed) => 'OBMES'[Math.log2(allowed & -allowed)]);
    trainer.append(featuresOf(sentence.text), labels);
  }
  trainer.train(modelPath);
  const tagger = new crfsuite.Tagger();
  tagger.open(modelPath);
  return tagger;
}
