import { Plus, Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Datum } from '../../src/domain/location.js';
import { type FieldRole, roleOfKey } from '../../src/rules/roles.js';
import { common } from '../i18n/common.js';
import { defineMessages } from '../i18n/messages.js';
import { datumLabels } from '../i18n/vocabulary.js';
import { Button } from '../ui/Button.js';
import { Select } from '../ui/Select.js';
import { colourOf, type Example, type TaughtField, type Teaching, withExample, withField } from './lesson.js';

const roleLabels = defineMessages({
  name: ['Place name', '地名'],
  address: ['Address', '地址'],
  coordinate: ['Coordinate pair', '经纬度'],
  longitude: ['Longitude', '经度'],
  latitude: ['Latitude', '纬度'],
  alias: ['Other name', '别名'],
  code: ['Division code', '区划代码'],
  parent: ['Parent division', '所属政区'],
});

const text = defineMessages({
  key: ['Field name', '字段名'],
  role: ['Meaning to the gazetteer', '在地名库中的含义'],
  noRole: ['Data only', '仅作数据'],
  mark: [(key: string) => `Mark ${key} next`, (key: string) => `接下来标注“${key}”`],
  add: ['Add a field', '添加字段'],
  prompt: ['Click its value in the page, or select part of a text', '请在网页中点击该字段的值，或选中一段文字'],
  lacking: ['Not on this page', '本页没有此字段'],
  next: ['Link to the next page', '“下一页”链接'],
  datum: ['Datum of the coordinates', '坐标系'],
  unknownDatum: ['Datum not known', '坐标系未知'],
});

interface FieldListProps {
  teaching: Teaching;
  contentId: number;
  onChange: (teaching: Teaching) => void;
}

export function FieldList({ teaching, contentId, onChange }: FieldListProps): ReactNode {
  const { fields, active, next, isList, datum } = teaching;
  const addField = (): void => {
    const id = Math.max(-1, ...fields.map((field) => field.id)) + 1;
    onChange({ ...teaching, fields: [...fields, { id, key: `field${id + 1}`, role: null, examples: [] }], active: id });
  };
  return (
    <div className="stack tight">
      {fields.map((field) => (
        <FieldRow key={field.id} {...{ field, teaching, contentId, onChange }} />
      ))}
      <div className="row wrap">
        <Button icon={Plus} onClick={addField}>
          {text.add}
        </Button>
        {isList && (
          <Button aria-pressed={active === 'next'} onClick={() => onChange({ ...teaching, active: 'next' })}>
            {text.next}
          </Button>
        )}
        {isList && next && <Chip example={next} onRemove={() => onChange({ ...teaching, next: null })} />}
        {fields.some(({ role }) => role === 'coordinate' || role === 'longitude') && (
          <Select
            label={text.datum}
            none={text.unknownDatum}
            options={datumLabels}
            value={datum}
            onChange={(chosen) => onChange({ ...teaching, datum: (chosen || undefined) as Datum | undefined })}
          />
        )}
      </div>
    </div>
  );
}

function FieldRow({ field, teaching, contentId, onChange }: FieldListProps & { field: TaughtField }): ReactNode {
  const { id, key, role, examples } = field;
  const isActive = teaching.active === id;
  const change = (changed: Partial<TaughtField>): void => onChange({ ...withField(teaching, id, changed), active: id });
  const here = examples.filter((example) => example.contentId === contentId);
  const remove = (): void => {
    const fields = teaching.fields.filter((other) => other !== field);
    onChange({ ...teaching, fields, active: isActive ? fields[0].id : teaching.active });
  };
  return (
    <div className="card taught-field" style={isActive ? { borderColor: colourOf(field) } : undefined}>
      <div className="row">
        <input
          type="radio"
          name="active-field"
          aria-label={text.mark(key)}
          style={{ accentColor: colourOf(field) }}
          checked={isActive}
          onChange={() => change({})}
        />
        <input
          className="grow"
          aria-label={text.key}
          value={key}
          onClick={() => change({})}
          onChange={({ target }) =>
            change({ key: target.value, role: roleOfKey(target.value.split('.').at(-1) ?? '') ?? role })
          }
        />
        <Select
          label={text.role}
          none={text.noRole}
          options={roleLabels}
          value={role}
          onChange={(chosen) => change({ role: (chosen || null) as FieldRole | null })}
        />
        <Button
          tone="quiet"
          icon={Trash2}
          label={common.remove}
          disabled={teaching.fields.length === 1}
          onClick={remove}
        />
      </div>
      {(here.length > 0 || isActive) && (
        <div className="row wrap">
          {here.map((example) => (
            <Chip
              key={example.node}
              example={example}
              colour={colourOf(field)}
              onRemove={() => change({ examples: examples.filter((other) => other !== example) })}
            />
          ))}
          {here.length === 0 && <small className="grow">{text.prompt}</small>}
          {here.length === 0 && examples.length > 0 && (
            <button
              type="button"
              className="link"
              onClick={() => onChange(withExample(teaching, { contentId, node: null, text: '' }))}
            >
              {text.lacking}
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function Chip({ example, colour, onRemove }: { example: Example; colour?: string; onRemove: () => void }): ReactNode {
  return (
    <button type="button" className="chip" style={{ borderColor: colour }} title={common.remove} onClick={onRemove}>
      <span className="clip">{example.node === null ? text.lacking : example.text}</span>
      <X size={12} />
    </button>
  );
}
