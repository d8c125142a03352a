import { type ReactNode, useState } from 'react';
import type { Datum, Wgs84Point } from '../../src/domain/location.js';
import type { NewPosition } from '../../src/server/schemas/common.js';
import { fromWgs84, toWgs84 } from '../../src/spatial/datum.js';
import { formatPoint } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { datumLabels } from '../i18n/vocabulary.js';
import { Field } from './Form.js';
import { Select } from './Select.js';

const text = defineMessages({
  point: ['Longitude, latitude', '经度, 纬度'],
  datum: ['These numbers are in', '所填坐标的坐标系'],
  radius: ['Radius (m)', '误差半径（米）'],
  malformed: ['Give two numbers, such as 118.9105, 32.1052.', '请输入两个数字，例如 118.9105, 32.1052。'],
});

/** Two decimal numbers. A pair that can only be latitude first is read so. Undefined if it is neither. */
function parsePoint(typed: string): Wgs84Point | undefined {
  const parts = typed
    .normalize('NFKC')
    .trim()
    .split(/[\s,;、]+/);
  const [first, second] = parts.map((part) => (/^-?\d+(\.\d*)?$/.test(part) ? Number(part) : Number.NaN));
  const [lon, lat] = Math.abs(second) > 90 ? [second, first] : [first, second];
  return parts.length === 2 && Math.abs(lon) <= 180 && Math.abs(lat) <= 90 ? { lon, lat } : undefined;
}

interface PositionFieldsProps {
  value: NewPosition | null;
  onChange: (value: NewPosition | null) => void;
}

/** Takes a position as it was copied from any Chinese map, and gives WGS-84. Empty means no position. */
export function PositionFields({ value, onChange }: PositionFieldsProps): ReactNode {
  const [datum, setDatum] = useState<Datum>('wgs84');
  // What was typed stays as typed, until the position is changed from outside by dragging the pin.
  const [typed, setTyped] = useState<{ text: string; gave: Wgs84Point | null } | null>(null);
  const isCurrent = typed !== null && typed.gave?.lon === value?.lon && typed.gave?.lat === value?.lat;
  const shown = isCurrent ? typed.text : value ? formatPoint(fromWgs84(value, datum)) : '';
  const isMalformed = shown.trim() !== '' && parsePoint(shown) === undefined;

  const read = (entered: string, enteredDatum: Datum): void => {
    const point = parsePoint(entered);
    const gave = point ? toWgs84({ ...point, datum: enteredDatum }) : entered.trim() === '' ? null : value;
    setTyped({ text: entered, gave });
    if (gave !== value) onChange(gave && { lon: gave.lon, lat: gave.lat });
  };
  return (
    <div className="position-fields">
      <Field label={text.point}>
        <input
          ref={(input) => input?.setCustomValidity(isMalformed ? text.malformed : '')}
          value={shown}
          onChange={(event) => read(event.target.value, datum)}
        />
      </Field>
      <Field label={text.datum}>
        <Select
          options={datumLabels}
          value={datum}
          onChange={(chosen) => {
            setDatum(chosen as Datum);
            // Typed numbers are read anew; a position from elsewhere is only shown in the other datum.
            if (isCurrent) read(shown, chosen as Datum);
          }}
        />
      </Field>
      <Field label={text.radius}>
        <input
          type="number"
          min={0}
          disabled={value === null}
          value={value?.radiusMetres === undefined ? '' : Math.round(value.radiusMetres)}
          onChange={({ target }) =>
            value && onChange({ ...value, radiusMetres: target.value === '' ? undefined : Number(target.value) })
          }
        />
      </Field>
    </div>
  );
}
