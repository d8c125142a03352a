import type { QueryResult } from '../pipeline/query.js';
import type { AnswerPlace, Finding } from '../review/answer.js';
import { DIRECTION_WORDS } from '../spatial/locate/steps.js';
import { describePoint, describeRelation, shorten } from './describe.js';
import { printJson, printLine } from './output.js';
import { printPageOutcomes, printRunSummary } from './run-output.js';

const MAX_SHOWN = 15;
const MAX_SENTENCE_LENGTH = 120;

/** A line a page, then one with the answer and the counts. */
export function printAnswerJson({ outcomes, ...result }: QueryResult): void {
  for (const { url, depth, outcome, reason, detail, score } of outcomes)
    printJson({ url, depth, outcome, reason, detail, score });
  printJson(result);
}

export function printAnswer(result: QueryResult, explain: boolean): void {
  const { query, answer, empty } = result;
  if (explain) {
    printPageOutcomes(result.outcomes);
    printLine();
  }
  const side = query.direction === null ? query.term : DIRECTION_WORDS[query.direction];
  printLine(`Places ${side === null ? 'around' : `${side} of`} ${query.name}`);
  if (empty !== null) printLine(`  None. ${empty.text}`);
  printFindings(answer.around, (finding) => `${finding.name} ${standingOf(finding)}: `);

  printLine();
  printLine(`Where ${query.name} lies ${standingOf(answer.landmark)}`);
  if (answer.landmark.location !== null) printLine(`  Position: ${describePoint(answer.landmark.location)}`);
  else if (answer.whereabouts.length === 0) printLine('  No page says.');
  for (const { lon, lat, sentence, url } of answer.coordinates.slice(0, 3)) {
    printLine(`  at ${lon.toFixed(5)}, ${lat.toFixed(5)}`);
    printEvidence(sentence, url);
  }
  printFindings(answer.whereabouts, () => '');
  printLine();
  printRunSummary(result);
}

function standingOf({ placeId, candidateId }: AnswerPlace): string {
  const notes = [placeId === null ? 'new' : `place ${placeId}`, candidateId !== null && `candidate ${candidateId}`];
  return placeId === null && candidateId === null ? '(not in the gazetteer)' : `(${notes.filter(Boolean).join(', ')})`;
}

function printFindings(findings: readonly Finding[], leadOf: (finding: Finding) => string): void {
  const shown = findings.slice(0, MAX_SHOWN);
  for (const [at, finding] of shown.entries()) {
    const lead = leadOf(finding);
    const position = lead !== '' && finding.location !== null ? `; at ${describePoint(finding.location)}` : '';
    const basis = finding.term === '' ? ' (by their positions)' : '';
    printLine(`  ${lead}${describeRelation(finding, finding.reference)}${position}${basis}`);
    const { sentence, url } = finding;
    if (sentence !== null && url !== null && (sentence !== shown[at + 1]?.sentence || url !== shown[at + 1].url))
      printEvidence(sentence, url);
  }
  if (findings.length > shown.length) printLine(`  … and ${findings.length - shown.length} more; --json lists all.`);
}

function printEvidence(sentence: string, url: string): void {
  printLine(`      “${shorten(sentence, MAX_SENTENCE_LENGTH)}”`);
  printLine(`      ${url}`);
}
