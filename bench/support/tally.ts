import { printFigure } from '../timing.js';

/** An entry of an answer key. An optional one is scored neither way. */
export interface Keyed {
  optional?: boolean;
}

export interface Judge<Answer, Truth> {
  matches(answer: Answer, truth: Truth): boolean;
  /** Whether an optional entry is close enough to the answer to excuse it. */
  excuses(answer: Answer, truth: Truth): boolean;
}

/** Precision and recall over many pages. */
export class Tally<Answer, Truth extends Keyed> {
  private found = 0;
  private wrong = 0;
  private missed = 0;

  constructor(
    private readonly label: string,
    private readonly judge: Judge<Answer, Truth>,
    private readonly listsErrors: boolean,
  ) {}

  /** An answer that a page gives twice counts once. */
  add(page: string, answers: readonly Answer[], key: readonly Truth[]): void {
    const { matches, excuses } = this.judge;
    const distinct = [...new Map(answers.map((answer) => [JSON.stringify(answer), answer])).values()];
    const required = key.filter(({ optional }) => !optional);
    const missed = required.filter((truth) => !distinct.some((answer) => matches(answer, truth)));
    const wrong = distinct.filter(
      (answer) => !key.some((truth) => (truth.optional ? excuses : matches)(answer, truth)),
    );
    this.found += required.length - missed.length;
    this.missed += missed.length;
    this.wrong += wrong.length;
    if (!this.listsErrors) return;
    for (const truth of missed) console.log('missed', page, JSON.stringify(truth));
    for (const answer of wrong) console.log('wrong ', page, JSON.stringify(answer));
  }

  print(): void {
    const { label, found, wrong, missed } = this;
    printFigure(`${label}: precision`, found / Math.max(1, found + wrong));
    printFigure(`${label}: recall`, found / Math.max(1, found + missed));
    printFigure(
      `${label}: F1`,
      (2 * found) / Math.max(1, 2 * found + wrong + missed),
      `(${found + missed} in the key)`,
    );
  }
}
