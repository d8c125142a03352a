import type { ReactNode } from 'react';
import type { CandidateEdits } from '../../src/domain/candidate.js';
import type { PlaceType } from '../../src/domain/place.js';
import type { Candidate } from '../../src/server/schemas/candidate.js';
import { common } from '../i18n/common.js';
import { defineMessages } from '../i18n/messages.js';
import { typeLabels } from '../i18n/vocabulary.js';
import { Check, Field, Form } from '../ui/Form.js';
import { PlacePicker } from '../ui/PlacePicker.js';
import { PositionFields } from '../ui/PositionFields.js';
import { Select } from '../ui/Select.js';
import { groupedBy, readingOf } from './ClaimLine.js';

const text = defineMessages({
  accept: ['Accept as edited', '按修改采纳'],
  facts: ['Facts to record', '要记入的内容'],
  relocated: [
    'Unless you set it, the position is worked out again from the rest.',
    '若未手工指定位置，将按其余内容重新推算。',
  ],
});

export const valueLabels = defineMessages({
  name: ['Other name', '别名'],
  rename: ['New name', '新名称'],
  merge: ['Merged into', '并入'],
  split: ['New part', '析置为'],
  transfer: ['Transferred to', '划归'],
});

/** Corrections under way, to the candidate as it was when they began. */
export interface Draft {
  candidate: Candidate;
  edits: CandidateEdits;
}

export function hasOwnPosition({ kind }: Candidate): boolean {
  return kind === 'new' || kind === 'location';
}

interface EditFormProps {
  draft: Draft;
  onChange: (edits: CandidateEdits) => void;
  onAccept: () => Promise<void>;
  onCancel: () => void;
}

export function EditForm({ draft: { candidate, edits }, onChange, onAccept, onCancel }: EditFormProps): ReactNode {
  const shown = { ...candidate, ...edits };
  const change = (changed: CandidateEdits): void => onChange({ ...edits, ...changed });
  return (
    <Form takesFocus submitLabel={text.accept} onSubmit={onAccept} onCancel={onCancel}>
      {candidate.kind === 'new' && (
        <>
          <Field label={common.name}>
            <input required value={shown.name} onChange={(event) => change({ name: event.target.value })} />
          </Field>
          <div className="row top">
            <Field label={common.type}>
              <Select
                none={candidate.type === null ? common.unknown : undefined}
                options={typeLabels}
                value={shown.type}
                onChange={(type) => change({ type: (type || undefined) as PlaceType | undefined })}
              />
            </Field>
            <Field label={common.parent}>
              <PlacePicker
                label={common.parent}
                placeId={edits.parentId ?? candidate.parentId}
                onChange={(parentId) => change({ parentId: parentId ?? undefined })}
              />
            </Field>
          </div>
        </>
      )}
      {candidate.kind in valueLabels && (
        <Field label={valueLabels[candidate.kind as keyof typeof valueLabels]}>
          <input required value={shown.value ?? ''} onChange={(event) => change({ value: event.target.value })} />
        </Field>
      )}
      {hasOwnPosition(candidate) && (
        <PositionFields value={shown.location} onChange={(location) => change({ location })} />
      )}
      <KeptFacts
        claims={candidate.claims}
        leftOutIds={edits.withoutClaimIds ?? []}
        onChange={(withoutClaimIds) => change({ withoutClaimIds })}
      />
    </Form>
  );
}

interface KeptFactsProps {
  claims: Candidate['claims'];
  leftOutIds: readonly number[];
  onChange: (leftOutIds: number[]) => void;
}

/** A wrong relation, other name or coordinate can be unticked, for all the pages that state it. */
function KeptFacts({ claims, leftOutIds, onChange }: KeptFactsProps): ReactNode {
  const facts = groupedBy(
    claims.filter(({ kind }) => kind !== 'mention' && kind !== 'change'),
    readingOf,
  );
  if (facts.length === 0) return null;
  return (
    <fieldset className="kept-facts">
      <legend>{text.facts}</legend>
      {facts.map((same) => {
        const ids = same.map(({ id }) => id);
        return (
          <Check
            key={ids[0]}
            label={readingOf(same[0])}
            checked={!leftOutIds.includes(ids[0])}
            onChange={(isKept) =>
              onChange(isKept ? leftOutIds.filter((id) => !ids.includes(id)) : [...leftOutIds, ...ids])
            }
          />
        );
      })}
      {leftOutIds.length > 0 && <small>{text.relocated}</small>}
    </fieldset>
  );
}
