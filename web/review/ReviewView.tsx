import { type ReactNode, useState } from 'react';
import type { Wgs84Point } from '../../src/domain/location.js';
import type { Candidate } from '../../src/server/schemas/candidate.js';
import type { CandidateDetail } from '../../src/server/schemas/candidate-detail.js';
import { request, useApi } from '../api/client.js';
import { ArchivedPage } from '../archive/ArchivedPage.js';
import { common } from '../i18n/common.js';
import { MapView } from '../map/MapView.js';
import { Dialog } from '../ui/Dialog.js';
import { useShortcuts } from '../ui/shortcuts.js';
import { Loaded } from '../ui/states.js';
import { toastFailure } from '../ui/toasts.js';
import { useUrlState } from '../ui/url-state.js';
import { type Action, ActionBar } from './ActionBar.js';
import { CandidateScreen, isOpen } from './CandidateScreen.js';
import { candidateScene } from './candidate-scene.js';
import { type NotedVerdict, useDecisions } from './decisions.js';
import { type Draft, EditForm, hasOwnPosition } from './EditForm.js';
import { EmptyQueue } from './EmptyQueue.js';
import { actionLabels, reviewText } from './messages.js';
import { QueueFilters } from './QueueFilters.js';
import { QueuePane } from './QueuePane.js';
import { useQueue } from './queue.js';
import { BulkEditForm, DeferForm, MergeForm, RejectForm } from './verdict-forms.js';

const VERDICT_FORMS = { edit: BulkEditForm, merge: MergeForm, reject: RejectForm, defer: DeferForm };

export function ReviewView(): ReactNode {
  const queue = useQueue();
  const [state, update] = useUrlState();
  const detailQuery = useApi<CandidateDetail>(
    queue.currentId === undefined ? null : `/api/candidates/${queue.currentId}`,
  );
  const detail = detailQuery.data;
  const [anyDraft, setDraft] = useState<Draft | null>(null);
  const draft = anyDraft?.candidate.id === queue.currentId ? anyDraft : null;
  const [asking, setAsking] = useState<{ action: keyof typeof VERDICT_FORMS; targets: Candidate[] } | null>(null);
  const stopEditing = (): void => {
    setDraft(null);
    setAsking(null);
  };
  const decisions = useDecisions({
    onDecided(candidates, { action }) {
      stopEditing();
      // After these two, the candidate on screen is still to be decided.
      if (action === 'split' || action === 'combine') queue.open(queue.currentId ?? null);
      else queue.movePast(candidates);
    },
    onUndone: queue.open,
    onRefused() {
      stopEditing();
      queue.select([]);
      queue.open(queue.currentId ?? null);
    },
  });

  const isBulk = queue.selected.size > 0;
  const targets = isBulk ? [...queue.selected.values()] : detail ? [detail] : [];
  const decideNow = (candidates: Candidate[], verdict: NotedVerdict): void =>
    void decisions.decide(candidates, verdict).catch(toastFailure);
  const takeIn = (otherId: number, candidateId: number): void =>
    void request<Candidate>('GET', `/api/candidates/${otherId}`).then(
      (other) => decideNow([other], { action: 'combine', candidateId }),
      toastFailure,
    );
  const isPossible = (action: Action): boolean =>
    targets.length > 0 && targets.every(isOpen) && !(action === 'edit' && !isBulk && detail?.kind === 'abolish');
  const act = (action: Action): void => {
    if (action === 'accept' && draft && !isBulk) decideNow([draft.candidate], { action, edits: draft.edits });
    else if (action === 'accept') decideNow(targets, { action });
    else if (action === 'edit' && !isBulk) setDraft(draft ?? { candidate: targets[0], edits: {} });
    else setAsking({ action, targets });
  };
  const movePin = (location: Wgs84Point): void =>
    setDraft({ candidate: draft?.candidate ?? targets[0], edits: { ...draft?.edits, location } });

  const openClaim = (claim: number | null): void => update({ id: queue.currentId, claim });
  const openedClaim = detail?.claims.find(({ id }) => String(id) === state.claim);
  useShortcuts({ o: () => openClaim(detail?.claims[0]?.id ?? null) });

  const VerdictForm = asking && VERDICT_FORMS[asking.action];
  const likeliest = isBulk ? undefined : detail?.duplicates.find(({ of }) => of === 'place');
  const editForm = draft && (
    <EditForm
      draft={draft}
      onChange={(edits) => setDraft({ ...draft, edits })}
      onAccept={() => decisions.decide([draft.candidate], { action: 'accept', edits: draft.edits })}
      onCancel={stopEditing}
    />
  );
  return (
    <>
      <QueueFilters state={state} onChange={queue.filter} />
      <div className="panes list-detail-map">
        <QueuePane queue={queue} />
        <div className="pane">
          {queue.currentId === undefined ? (
            <div className="scroll">{queue.page.isSuccess && <EmptyQueue state={state} onChange={queue.filter} />}</div>
          ) : (
            <Loaded query={detailQuery}>
              {(loaded) => (
                <CandidateScreen
                  key={loaded.id}
                  detail={loaded}
                  editForm={editForm}
                  onDecide={(verdict) => decideNow([loaded], verdict)}
                  onTakeIn={(otherId) => takeIn(otherId, loaded.id)}
                  onUndo={decisions.undo}
                  onOpenClaim={openClaim}
                />
              )}
            </Loaded>
          )}
          <ActionBar
            selectedCount={queue.selected.size}
            isPossible={isPossible}
            onAction={act}
            onUndo={() => decisions.undo()}
          />
        </div>
        <MapView
          scene={detailQuery.isLoading ? null : candidateScene(detail, draft?.edits)}
          onMove={detail && !isBulk && isOpen(detail) && hasOwnPosition(detail) ? movePin : undefined}
        />
      </div>
      {asking && VerdictForm && (
        <Dialog
          title={`${actionLabels[asking.action]} · ${asking.targets.length > 1 ? reviewText.candidates(asking.targets.length) : asking.targets[0].name}`}
          onClose={() => setAsking(null)}
        >
          <VerdictForm
            suggestedId={likeliest?.id ?? null}
            onDecide={(verdict) => decisions.decide(asking.targets, verdict)}
            onCancel={() => setAsking(null)}
          />
        </Dialog>
      )}
      {openedClaim && (
        <Dialog title={openedClaim.pageTitle || common.untitled} size="full" onClose={() => openClaim(null)}>
          <ArchivedPage
            contentId={openedClaim.contentId}
            focus={{
              node: openedClaim.evidence.node,
              offset: openedClaim.evidence.offset,
              length: openedClaim.evidence.sentence.length,
            }}
            onEscape={() => openClaim(null)}
          />
        </Dialog>
      )}
    </>
  );
}
