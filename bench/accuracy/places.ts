import { join } from 'node:path';
import { readCorpus } from '../../dist/ner/corpus.js';
import type { LabelledText } from '../../dist/ner/labels.js';
import { readModel, SHIPPED_MODEL } from '../../dist/ner/model-file.js';
import { type Judgement, judge, scoresOf } from '../../dist/ner/score.js';
import { CrfTagger, loadTagger } from '../../dist/ner/tagger.js';
import { trainModel } from '../../dist/ner/train.js';
import { foldText } from '../../dist/text/fold.js';
import type { Measurement } from '../main.js';
import { printFigure } from '../timing.js';
import { labelledSources, namesIn } from '../training/labelled.js';

const CONFIDENCE_BANDS = [
  [0.9, Number.POSITIVE_INFINITY, '0.9 and above'],
  [0.7, 0.9, '0.7 to 0.9'],
  [0, 0.7, 'below 0.7'],
] as const;

function report(label: string, judgements: Judgement[], training: readonly LabelledText[], listsErrors: boolean): void {
  for (const { text, wrong, missed } of listsErrors ? judgements : []) {
    for (const { name } of wrong) console.log(`wrong  ${name}\t${text}`);
    for (const { start, end } of missed) console.log(`missed ${text.slice(start, end)}\t${text}`);
  }
  const { precision, recall, f1 } = scoresOf(judgements);
  printFigure(`${label}: precision`, precision);
  printFigure(`${label}: recall`, recall);
  printFigure(`${label}: F1`, f1);

  const seen = new Set(namesIn(training));
  const [found, missed] = (['right', 'missed'] as const).map((outcome) =>
    judgements.flatMap(({ text, [outcome]: spans }) =>
      spans.filter(({ start, end }) => !seen.has(foldText(text.slice(start, end)))),
    ),
  );
  printShare(`${label}: recall of names unseen in training`, found.length, missed.length);
  for (const [low, high, band] of CONFIDENCE_BANDS) {
    const [right, wrong] = (['right', 'wrong'] as const).map((outcome) =>
      judgements
        .flatMap((judgement) => judgement[outcome])
        .filter(({ confidence }) => confidence >= low && confidence < high),
    );
    printShare(`${label}: right at confidence ${band}`, right.length, wrong.length);
  }
}

function printShare(label: string, good: number, bad: number): void {
  printFigure(label, good / Math.max(1, good + bad), `(of ${good + bad})`);
}

const measure: Measurement = (dataFolder, flags) => {
  const folder = dataFolder as string;
  const corpus = (name: string): LabelledText[] => readCorpus(join(folder, 'places', `${name}.jsonl`));
  const listsErrors = flags.includes('--errors');
  const web = corpus('web.test').map((sentence) => judge(loadTagger(), sentence));
  report('Web', web, Object.values(labelledSources(folder)).flat(), listsErrors);

  const training = corpus('msra.train');
  const tagger = new CrfTagger(trainModel(training, readModel(SHIPPED_MODEL).model.dictionary), '');
  const msra = corpus('msra.test').map((sentence) => judge(tagger, sentence));
  report('MSRA', msra, training, listsErrors);
};

export default measure;
