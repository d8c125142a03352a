import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { common } from '../i18n/common.js';
import { formatCount } from '../i18n/format.js';
import { Button } from './Button.js';

export const PAGE_SIZE = 50;

interface PagerProps {
  total: number;
  /** The total is only as far as was counted. */
  hasMore?: boolean;
  offset: number;
  size?: number;
  onChange: (offset: number) => void;
}

export function Pager({ total, hasMore = false, offset, size = PAGE_SIZE, onChange }: PagerProps): ReactNode {
  if (total === 0) return null;
  const end = Math.min(total, offset + size);
  const range = `${formatCount(Math.min(offset + 1, total))}–${formatCount(end)}`;
  return (
    <div className="pager">
      <span className="grow">{common.range(range, formatCount(total) + (hasMore ? '+' : ''))}</span>
      <Button
        tone="quiet"
        icon={ChevronLeft}
        label={common.previous}
        disabled={offset === 0}
        onClick={() => onChange(Math.max(0, offset - size))}
      />
      <Button
        tone="quiet"
        icon={ChevronRight}
        label={common.next}
        disabled={end >= total && !hasMore}
        onClick={() => onChange(end)}
      />
    </div>
  );
}
