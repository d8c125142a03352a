import { useRef } from 'react';
import type { Verdict } from '../../src/domain/candidate.js';
import type { Candidate } from '../../src/server/schemas/candidate.js';
import type { DecisionBatch } from '../../src/server/schemas/decision.js';
import { ApiFailure, refreshAll, request } from '../api/client.js';
import { defineMessages } from '../i18n/messages.js';
import { serverMessage } from '../i18n/server-messages.js';
import { signature } from '../shell/preferences.js';
import { toast, toastFailure } from '../ui/toasts.js';
import { outcomeLabels, reviewText } from './messages.js';

const text = defineMessages({
  decided: [
    (outcome: string, what: string) => `${outcome}: ${what}`,
    (outcome: string, what: string) => `${outcome}：${what}`,
  ],
  undone: [
    (count: number) => (count === 1 ? 'Decision undone' : `${count} decisions undone`),
    (count: number) => `已撤销 ${count} 项审核决定`,
  ],
  nothingToUndo: ['You have no decision to undo', '没有可撤销的审核决定'],
  refused: ['Nothing was decided', '本次决定未生效'],
});

export type NotedVerdict = Verdict & { note?: string };

interface Decisions {
  /** Sends the revisions that the reviewer saw. */
  decide: (candidates: readonly Candidate[], verdict: NotedVerdict) => Promise<void>;
  undo: (batchId?: number) => Promise<void>;
}

interface Outcomes {
  onDecided: (candidates: readonly Candidate[], verdict: Verdict) => void;
  onUndone: (candidateId: number) => void;
  onRefused: () => void;
}

/** One request at a time, so that a double keystroke cannot decide a candidate twice. */
export function useDecisions({ onDecided, onUndone, onRefused }: Outcomes): Decisions {
  const isBusy = useRef(false);
  const alone = async (work: () => Promise<void>): Promise<void> => {
    if (isBusy.current) return;
    isBusy.current = true;
    try {
      await work();
    } finally {
      isBusy.current = false;
      void refreshAll();
    }
  };

  const undo = (batchId?: number): Promise<void> =>
    alone(async () => {
      const { decisions } = await request<DecisionBatch>('POST', '/api/decisions/undo', { batchId, ...signature() });
      toast({ title: text.undone(decisions.length) });
      onUndone(decisions[0].candidateId);
    }).catch((error) => {
      if (error instanceof ApiFailure && error.code === 'not-found') toast({ title: text.nothingToUndo });
      else toastFailure(error);
    });

  const decide = (candidates: readonly Candidate[], verdict: NotedVerdict): Promise<void> =>
    alone(async () => {
      const decisions = candidates.map(({ id, revision }) => ({ ...verdict, id, revision }));
      const { batchId } = await request<DecisionBatch>('POST', '/api/decisions', { decisions, ...signature() });
      const name = (verdict.action === 'accept' && verdict.edits?.name) || candidates[0].name;
      const what = candidates.length === 1 ? name : reviewText.candidates(candidates.length);
      toast({ title: text.decided(outcomeLabels[verdict.action], what), undo: () => undo(batchId) });
      onDecided(candidates, verdict);
    }).catch((error) => {
      if (!(error instanceof ApiFailure && error.code === 'conflict')) throw error;
      toast({ title: text.refused, detail: serverMessage(error.message), isFailure: true });
      onRefused();
    });

  return { decide, undo };
}
