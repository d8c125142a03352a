import { Highlighter, WandSparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Candidate } from '../../src/server/schemas/candidate.js';
import type { ArchivedPageInfo } from '../../src/server/schemas/page.js';
import { refreshAll, request, useApi } from '../api/client.js';
import { formatDay } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { Button } from '../ui/Button.js';
import { FailureNote, Loaded } from '../ui/states.js';
import { SourceLink } from '../ui/text.js';
import { nodeNumberOf, type PageFocus, PageFrame } from './PageFrame.js';

const text = defineMessages({
  fetched: [(day: string) => `Fetched ${day}`, (day: string) => `抓取于 ${day}`],
  teach: ['Teach this site', '示教此站点'],
  missed: ['A missed name: select it in the page, or type it', '漏识的地名：在网页中选中，或直接输入'],
  mark: ['Mark as a place', '标记为地名'],
  marked: [(name: string) => `${name} is in the queue`, (name: string) => `“${name}”已加入候选队列`],
});

const MAX_NAME_LENGTH = 200;

interface ArchivedPageProps {
  contentId: number;
  focus: PageFocus;
  /** Keys pressed inside the page do not reach a dialog around it. */
  onEscape?: () => void;
}

/** A stored page, opened at the evidence, in which a missed name can be marked. */
export function ArchivedPage({ contentId, focus, onEscape }: ArchivedPageProps): ReactNode {
  const info = useApi<ArchivedPageInfo>(`/api/pages/${contentId}`);
  const [missed, setMissed] = useState({ name: '', node: 0 });
  const [outcome, setOutcome] = useState<ReactNode>(null);

  const listen = (loaded: Document): undefined => {
    loaded.addEventListener('keydown', ({ key }) => key === 'Escape' && onEscape?.());
    loaded.addEventListener('selectionchange', () => {
      const selection = loaded.getSelection();
      const name = selection?.toString().trim() ?? '';
      if (name === '' || name.length > MAX_NAME_LENGTH) return;
      setMissed({ name, node: nodeNumberOf(selection?.getRangeAt(0).startContainer ?? null) ?? 0 });
      setOutcome(null);
    });
  };
  const mark = async (): Promise<void> => {
    try {
      const marked = await request<Candidate>('POST', `/api/pages/${contentId}/names`, missed);
      setOutcome(<Link href={`/review?id=${marked.id}`}>{text.marked(marked.name)}</Link>);
      setMissed({ name: '', node: 0 });
      void refreshAll();
    } catch (error) {
      setOutcome(<FailureNote error={error} />);
    }
  };
  return (
    <Loaded query={info}>
      {({ url, fetchedAt }) => (
        <>
          <div className="pane-bar">
            <small className="grow clip">
              <SourceLink url={url} />
            </small>
            <small>{text.fetched(formatDay(fetchedAt))}</small>
            <Link className="button quiet" href={`/rules/teach?page=${contentId}`}>
              <WandSparkles size={15} />
              {text.teach}
            </Link>
          </div>
          <PageFrame contentId={contentId} focus={focus} onPage={listen} />
          <form
            className="pane-bar bottom"
            onSubmit={(event) => {
              event.preventDefault();
              void mark();
            }}
          >
            <input
              className="missed-name"
              aria-label={text.missed}
              placeholder={text.missed}
              value={missed.name}
              onChange={(event) => setMissed({ name: event.target.value, node: 0 })}
            />
            <Button type="submit" icon={Highlighter} disabled={missed.name.trim() === ''}>
              {text.mark}
            </Button>
            <div className="grow" role="status">
              {outcome}
            </div>
          </form>
        </>
      )}
    </Loaded>
  );
}
