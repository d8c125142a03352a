import { type ReactNode, useState } from 'react';
import { REJECT_REASONS, type RejectReason } from '../../src/domain/candidate.js';
import type { PlaceType } from '../../src/domain/place.js';
import { common } from '../i18n/common.js';
import { defineMessages } from '../i18n/messages.js';
import { typeLabels } from '../i18n/vocabulary.js';
import { Button } from '../ui/Button.js';
import { Field, Form } from '../ui/Form.js';
import { PlacePicker } from '../ui/PlacePicker.js';
import { Select } from '../ui/Select.js';
import type { NotedVerdict } from './decisions.js';
import { actionLabels, reasonLabels, reviewText } from './messages.js';

const text = defineMessages({
  reason: ['Reason', '驳回理由'],
  reasonHint: ['Press a number to reject at once, or Tab to add a note.', '按数字键直接驳回，或按 Tab 填写备注。'],
  fieldCheck: ['Needs a field check', '需实地核查'],
  moreSources: ['Needs another source', '需补充来源'],
  askOffice: ['Ask the local office', '需向当地主管部门确认'],
  mergeInto: ['It is this known place', '并入已有地名'],
  findPlace: ['Type a name or pinyin', '输入名称或拼音'],
  mergeHint: ['The place gains this name, and the evidence.', '该名称及其证据将记入所选地名。'],
  unchanged: ['Leave as it is', '保持不变'],
  acceptAll: ['Accept with these edits', '修改并采纳'],
});

interface VerdictFormProps {
  onDecide: (verdict: NotedVerdict) => Promise<void>;
  onCancel: () => void;
}

export function RejectForm({ onDecide, onCancel }: VerdictFormProps): ReactNode {
  const [reason, setReason] = useState<RejectReason>(REJECT_REASONS[0]);
  const [note, setNote] = useState('');
  return (
    <Form
      submitLabel={actionLabels.reject}
      onCancel={onCancel}
      onSubmit={() => onDecide({ action: 'reject', reason, note: note.trim() || undefined })}
    >
      <fieldset className="choices" aria-label={text.reason}>
        {REJECT_REASONS.map((choice, at) => (
          <label key={choice} className="check">
            <input
              type="radio"
              name="reason"
              checked={choice === reason}
              onChange={() => setReason(choice)}
              onKeyDown={({ key, currentTarget: { form } }) => {
                const numbered = form?.querySelectorAll<HTMLInputElement>('[name=reason]')[Number(key) - 1];
                if (numbered === undefined) return;
                numbered.click();
                // After the choice has been rendered.
                setTimeout(() => form?.requestSubmit());
              }}
            />
            <span className="grow">{reasonLabels[choice]}</span>
            <kbd aria-hidden>{at + 1}</kbd>
          </label>
        ))}
      </fieldset>
      <Field label={reviewText.note} hint={text.reasonHint}>
        <input value={note} onChange={(event) => setNote(event.target.value)} />
      </Field>
    </Form>
  );
}

export function DeferForm({ onDecide, onCancel }: VerdictFormProps): ReactNode {
  const [note, setNote] = useState(text.fieldCheck);
  return (
    <Form
      submitLabel={actionLabels.defer}
      onCancel={onCancel}
      onSubmit={() => onDecide({ action: 'defer', note: note.trim() || undefined })}
    >
      <Field label={reviewText.note}>
        <input
          value={note}
          onChange={(event) => setNote(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
      </Field>
      <div className="row wrap">
        {[text.fieldCheck, text.moreSources, text.askOffice].map((usual) => (
          <Button key={usual} aria-pressed={usual === note} onClick={() => setNote(usual)}>
            {usual}
          </Button>
        ))}
      </div>
    </Form>
  );
}

/** Starts from the likeliest duplicate, so that merging into it takes two keys. */
export function MergeForm({
  suggestedId,
  onDecide,
  onCancel,
}: VerdictFormProps & { suggestedId: number | null }): ReactNode {
  const [placeId, setPlaceId] = useState(suggestedId);
  return (
    <Form
      submitLabel={actionLabels.merge}
      canSubmit={placeId !== null}
      onCancel={onCancel}
      onSubmit={() => placeId !== null && onDecide({ action: 'merge', placeId })}
    >
      <Field label={text.mergeInto} hint={text.mergeHint}>
        <PlacePicker label={text.findPlace} placeId={placeId} onChange={setPlaceId} />
      </Field>
    </Form>
  );
}

/** What several candidates can share. */
export function BulkEditForm({ onDecide, onCancel }: VerdictFormProps): ReactNode {
  const [type, setType] = useState('');
  const [parentId, setParentId] = useState<number | null>(null);
  const edits = { type: (type || undefined) as PlaceType | undefined, parentId: parentId ?? undefined };
  return (
    <Form submitLabel={text.acceptAll} onCancel={onCancel} onSubmit={() => onDecide({ action: 'accept', edits })}>
      <Field label={common.type}>
        <Select none={text.unchanged} options={typeLabels} value={type} onChange={setType} />
      </Field>
      <Field label={common.parent}>
        <PlacePicker label={text.unchanged} placeId={parentId} onChange={setParentId} />
      </Field>
    </Form>
  );
}
