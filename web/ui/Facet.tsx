import type { ReactNode } from 'react';
import { formatCount } from '../i18n/format.js';
import { Section } from './text.js';

interface FacetProps {
  title: string;
  values: readonly { value: string; label?: string; count: number }[];
  chosen: string | undefined;
  /** Null when the chosen value is pressed again. */
  onChoose: (value: string | null) => void;
}

export function Facet({ title, values, chosen, onChoose }: FacetProps): ReactNode {
  if (values.length === 0) return null;
  return (
    <Section title={title}>
      <div>
        {values.map(({ value, label = value, count }) => (
          <button
            key={value}
            type="button"
            className="facet row"
            title={label}
            aria-pressed={value === chosen}
            onClick={() => onChoose(value === chosen ? null : value)}
          >
            <span className="grow clip">{label}</span>
            <small>{formatCount(count)}</small>
          </button>
        ))}
      </div>
    </Section>
  );
}
