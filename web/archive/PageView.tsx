import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { useUrlState } from '../ui/url-state.js';
import { ArchivedPage } from './ArchivedPage.js';

export function PageView(): ReactNode {
  const [{ node, offset, length }] = useUrlState();
  return (
    <div className="pane grow">
      <ArchivedPage contentId={Number(useParams().id)} focus={{ node, offset, length }} />
    </div>
  );
}
