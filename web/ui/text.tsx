import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Span } from '../../src/domain/mention.js';
import { labelOf } from '../i18n/messages.js';
import { roleLabels } from '../i18n/vocabulary.js';

/** A text with spans highlighted. Where two overlap, the earlier one wins. */
export function Marked({ text, marks }: { text: string; marks: readonly (Span & { role?: string })[] }): ReactNode {
  const parts: ReactNode[] = [];
  let at = 0;
  for (const { start, end, role } of marks.toSorted((a, b) => a.start - b.start)) {
    if (start < at || end <= start) continue;
    parts.push(
      text.slice(at, start),
      <mark key={start} className={role} title={role && labelOf(roleLabels, role)}>
        {text.slice(start, end)}
      </mark>,
    );
    at = end;
  }
  return (
    <span lang="zh">
      {parts}
      {text.slice(at)}
    </span>
  );
}

export function MarkLegend(): ReactNode {
  return (
    <span className="legend">
      {Object.entries(roleLabels).map(([role, label]) => (
        <mark key={role} className={role}>
          {label}
        </mark>
      ))}
    </span>
  );
}

/** A link out for an http or https URL. Anything else from a page or a file, `javascript:` included, stays text. */
export function SourceLink({ url, children }: { url: string; children?: ReactNode }): ReactNode {
  if (!/^https?:\/\//i.test(url)) return <span title={url}>{children ?? readableUrl(url)}</span>;
  return (
    <a className="source-link" href={url} title={url} target="_blank" rel="noreferrer">
      {children ?? readableUrl(url)}
      <ExternalLink size={11} />
    </a>
  );
}

export function readableUrl(url: string): string {
  const bare = url.replace(/^https?:\/\//i, '');
  try {
    return decodeURI(bare);
  } catch {
    // Older Chinese sites escape GBK bytes, which are no UTF-8.
    return bare;
  }
}

export function Badge({ tone, children }: { tone?: string; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone ?? ''}`}>{children}</span>;
}

/** A share from 0 to 1, as a bar beside its figure. */
export function Meter({ value, label, children }: { value: number; label: string; children: ReactNode }): ReactNode {
  return (
    <span className="meter" title={label}>
      <meter aria-label={label} value={value} low={0.5} high={0.8} optimum={1} />
      {children}
    </span>
  );
}

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="section">
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** Labelled values; rows without a value are left out. */
export function Facts({ rows }: { rows: readonly (readonly [label: string, value: ReactNode])[] }): ReactNode {
  return (
    <dl className="facts">
      {rows.map(
        ([label, value]) =>
          (value || value === 0) && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
