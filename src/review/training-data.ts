import type { Database } from '../db/database.js';
import type { CandidateEdits, SourcedClaim } from '../domain/candidate.js';
import { BY_A_PERSON } from './decisions.js';

export interface ReviewedSentence {
  text: string;
  /** `LOC` for an accepted name, `NOT` for one rejected as no place. Nothing is known of the other characters. */
  spans: [start: number, end: number, label: 'LOC' | 'NOT'][];
}

/** What people's decisions teach the tagger. */
export function labelledSentences(db: Database): ReviewedSentence[] {
  const rows = db
    .sql<{ action: string; edits: string | null; body: string }>(
      `SELECT action, edits, body FROM decisions JOIN batches ON batches.id = batch_id
       JOIN decision_evidence ON decision_id = decisions.id
       WHERE undone_by IS NULL AND ${BY_A_PERSON}
         AND (action IN ('accept', 'merge') OR decisions.reason = 'not-a-place') ORDER BY decisions.id`,
    )
    .iterate();
  const sentences = new Map<string, ReviewedSentence['spans']>();
  for (const { action, edits, body } of rows) {
    const { place, evidence } = JSON.parse(body) as SourcedClaim;
    const name = (JSON.parse(edits ?? '{}') as CandidateEdits).name ?? place;
    const start = evidence.sentence.indexOf(name);
    if (start < 0 || evidence.zone === 'markup') continue;
    const end = start + name.length;
    const spans = sentences.get(evidence.sentence) ?? [];
    if (spans.every(([from, to]) => end <= from || to <= start))
      spans.push([start, end, action === 'reject' ? 'NOT' : 'LOC']);
    sentences.set(evidence.sentence, spans);
  }
  return [...sentences].map(([text, spans]) => ({ text, spans: spans.sort(([a], [b]) => a - b) }));
}
