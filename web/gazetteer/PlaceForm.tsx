import { type ReactNode, useState } from 'react';
import type { PlaceType } from '../../src/domain/place.js';
import type { Place } from '../../src/server/schemas/place.js';
import type { EditResult } from '../../src/server/schemas/place-edit.js';
import { ApiFailure, refreshAll, request } from '../api/client.js';
import { common } from '../i18n/common.js';
import { defineMessages } from '../i18n/messages.js';
import { typeLabels } from '../i18n/vocabulary.js';
import { signature } from '../shell/preferences.js';
import { Check, Field, Form } from '../ui/Form.js';
import { PlacePicker } from '../ui/PlacePicker.js';
import { PositionFields } from '../ui/PositionFields.js';
import { Select } from '../ui/Select.js';
import { toast } from '../ui/toasts.js';
import { draftOf, editBetween, type PlaceDraft } from './place-draft.js';
import { undoBatch } from './undo.js';

const text = defineMessages({
  add: ['Add a place', '新增地名'],
  aliases: ['Other names', '别名、简称'],
  formerNames: ['Former names', '曾用名'],
  separated: ['Separate with commas', '多个名称用顿号或逗号分隔'],
  renamed: ['It was renamed: keep the old name as a former one', '属于更名：原名保留为曾用名'],
  date: ['Took effect on', '生效日期'],
  dateHint: ['Leave it empty for a correction', '仅纠正错误则留空'],
  code: ['Division code', '区划代码'],
  abolished: ['Abolished on', '撤销日期'],
  standard: ['Approved standard name', '经批准的标准地名'],
  internal: ['Internal: never sent out as a query', '内部地名：不用于对外搜索'],
  namesake: ['It is another place of the same name', '这是同名的另一处地点'],
  source: ['Source: a URL or a document', '依据：网址或文件名称'],
  saved: [(name: string) => `Saved: ${name}`, (name: string) => `已保存：${name}`],
});

const DATE_PATTERN = '\\d{4}(-\\d\\d){0,2}';

interface PlaceFormProps {
  /** As it was when the editing began; null for a new place. */
  place: Place | null;
  draft: PlaceDraft;
  onChange: (draft: PlaceDraft) => void;
  onDone: (placeId: number | null) => void;
}

export function PlaceForm({ place, draft, onChange, onDone }: PlaceFormProps): ReactNode {
  // Offered only once the server has pointed out a twin.
  const [namesake, setNamesake] = useState<boolean>();
  const change = (changed: Partial<PlaceDraft>): void => onChange({ ...draft, ...changed });
  const input = (
    key: 'name' | 'aliases' | 'formerNames' | 'code' | 'source' | 'date' | 'validTo',
    more = {},
  ): ReactNode => <input value={draft[key]} onChange={(event) => change({ [key]: event.target.value })} {...more} />;
  const dateInput = (key: 'date' | 'validTo'): ReactNode =>
    input(key, { pattern: DATE_PATTERN, placeholder: 'YYYY-MM-DD' });
  const save = async (): Promise<void> => {
    const edit = { ...editBetween(draftOf(place), draft), ...signature() };
    const sent = place
      ? request<EditResult>('PATCH', `/api/places/${place.id}`, edit)
      : request<EditResult>('POST', '/api/places', { ...edit, namesake });
    const { batchId, placeId } = await sent.catch((error) => {
      if (place === null && error instanceof ApiFailure && error.code === 'conflict') setNamesake(false);
      throw error;
    });
    toast({ title: text.saved(draft.name), undo: () => undoBatch(batchId) });
    await refreshAll();
    onDone(placeId);
  };
  const isRenamed = place !== null && draft.name !== place.name;
  return (
    <div className="scroll padded stack">
      <h1>{place?.name ?? text.add}</h1>
      <Form takesFocus submitLabel={common.save} onSubmit={save} onCancel={() => onDone(place?.id ?? null)}>
        <div className="row top">
          <Field label={common.name}>{input('name', { required: true })}</Field>
          <Field label={common.parent}>
            <PlacePicker label={common.parent} placeId={draft.parentId} onChange={(parentId) => change({ parentId })} />
          </Field>
        </div>
        {isRenamed && (
          <Check label={text.renamed} checked={draft.renamed} onChange={(renamed) => change({ renamed })} />
        )}
        {((isRenamed && draft.renamed) || (place !== null && draft.parentId !== place.parentId)) && (
          <Field label={text.date} hint={draft.renamed ? undefined : text.dateHint}>
            {dateInput('date')}
          </Field>
        )}
        <div className="row top">
          <Field label={text.aliases}>{input('aliases', { placeholder: text.separated })}</Field>
          <Field label={text.formerNames}>{input('formerNames', { placeholder: text.separated })}</Field>
        </div>
        <div className="row top">
          <Field label={common.type}>
            <Select
              none={common.unknown}
              options={typeLabels}
              value={draft.type}
              onChange={(type) => change({ type: (type || null) as PlaceType | null })}
            />
          </Field>
          <Field label={text.code}>{input('code', { inputMode: 'numeric' })}</Field>
          <Field label={text.abolished}>{dateInput('validTo')}</Field>
        </div>
        <PositionFields value={draft.position} onChange={(position) => change({ position })} />
        <Field label={text.source}>{input('source')}</Field>
        <Check label={text.standard} checked={draft.standard} onChange={(standard) => change({ standard })} />
        <Check label={text.internal} checked={draft.internal} onChange={(internal) => change({ internal })} />
        {namesake !== undefined && <Check label={text.namesake} checked={namesake} onChange={setNamesake} />}
      </Form>
    </div>
  );
}
