import type { ReactNode } from 'react';
import { formatCount } from '../i18n/format.js';

export function Figures({ figures }: { figures: readonly (readonly [label: string, count: number])[] }): ReactNode {
  return (
    <dl className="figures">
      {figures.map(([label, count]) => (
        <div key={label} className="card">
          <dt>{label}</dt>
          <dd>{formatCount(count)}</dd>
        </div>
      ))}
    </dl>
  );
}

interface CountTableProps {
  headers: readonly string[];
  /** A row's first cell names it, and the others are counts. */
  rows: readonly (readonly [name: string, ...counts: number[]])[];
}

export function CountTable({ headers: [first, ...others], rows }: CountTableProps): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          <th>{first}</th>
          {others.map((header) => (
            <th key={header} className="number">
              {header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...counts]) => (
          <tr key={name}>
            <td>{name}</td>
            {others.map((header, at) => (
              <td key={header} className="number nowrap">
                {formatCount(counts[at])}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
