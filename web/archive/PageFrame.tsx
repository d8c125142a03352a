import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { urlOf } from '../api/client.js';
import { defineMessages } from '../i18n/messages.js';
import { usePreferences } from '../shell/preferences.js';

const text = defineMessages({ title: ['Archived page', '存档网页'] });

export interface PageFocus {
  node?: number | string;
  offset?: number | string;
  length?: number | string;
}

interface PageFrameProps {
  contentId: number;
  focus?: PageFocus;
  /** Called with each page's document. It may listen there, and give back how to stop. */
  onPage?: (page: Document) => undefined | (() => void);
  /** Rules to add to the page, such as highlights by node number. */
  css?: string;
}

/** The sandbox lets no script run. It keeps the origin, so that this app can see what is selected or clicked. */
export function PageFrame({ contentId, focus, onPage, css = '' }: PageFrameProps): ReactNode {
  const { theme } = usePreferences();
  const [page, setPage] = useState<Document | null>(null);
  const attach = useEffectEvent((loaded: Document) => onPage?.(loaded));
  useEffect(() => {
    if (page === null) return;
    page.querySelector('mark, .focus')?.scrollIntoView({ block: 'center' });
    return attach(page);
  }, [page]);
  useEffect(() => {
    if (page === null) return;
    const style = page.createElement('style');
    style.textContent = `:root{color-scheme:${theme}}${css}`;
    page.head.append(style);
    return () => style.remove();
  }, [page, theme, css]);
  const source = urlOf(`/api/pages/${contentId}/view`, { ...focus });
  return (
    <iframe
      key={source}
      className="page-frame"
      title={text.title}
      sandbox="allow-same-origin"
      src={source}
      onLoad={(event) => setPage(event.currentTarget.contentDocument)}
    />
  );
}

/** The number that the server gave the node, or the nearest one around it. */
export function nodeNumberOf(node: Node | null): number | null {
  const element = node?.nodeType === Node.ELEMENT_NODE ? (node as Element) : node?.parentElement;
  const number = element?.closest('[data-node]')?.getAttribute('data-node');
  return number ? Number(number) : null;
}
