import type { ReactNode } from 'react';

interface SelectProps {
  /** Needed where no `Field` names it. */
  label?: string;
  /** The text of the empty choice, if there is one. */
  none?: string;
  options: Readonly<Record<string, string>> | readonly (readonly [value: string, label: string])[];
  value: string | null | undefined;
  onChange: (value: string) => void;
}

export function Select({ label, none, options, value, onChange }: SelectProps): ReactNode {
  const entries: readonly (readonly [string, string])[] = Array.isArray(options) ? options : Object.entries(options);
  const isListed = !value || entries.some(([key]) => key === value);
  return (
    <select
      aria-label={label}
      className={none !== undefined && value ? 'is-set' : undefined}
      value={value ?? ''}
      onChange={(event) => onChange(event.target.value)}
    >
      {none !== undefined && <option value="">{none}</option>}
      {!isListed && <option>{value}</option>}
      {entries.map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
    </select>
  );
}
