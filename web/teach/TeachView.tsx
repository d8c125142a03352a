import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Redirect, useLocation } from 'wouter';
import type { Paged } from '../../src/server/schemas/common.js';
import type { ArchivedPageInfo } from '../../src/server/schemas/page.js';
import type { RulePreview, RuleSummary } from '../../src/server/schemas/rule.js';
import { refreshAll, request, useApi } from '../api/client.js';
import { nodeNumberOf, PageFrame } from '../archive/PageFrame.js';
import { defineMessages } from '../i18n/messages.js';
import { Button } from '../ui/Button.js';
import { Check } from '../ui/Form.js';
import { FailureNote, Loaded } from '../ui/states.js';
import { Tabs } from '../ui/Tabs.js';
import { SourceLink } from '../ui/text.js';
import { toast, toastFailure } from '../ui/toasts.js';
import { useUrlState } from '../ui/url-state.js';
import { DomTree } from './DomTree.js';
import { FieldList } from './FieldList.js';
import { colourOf, lessonOf, type Teaching, withExample } from './lesson.js';
import { Preview } from './Preview.js';

const text = defineMessages({
  name: ['Name of the rule', '规则名称'],
  save: ['Save the rule', '保存规则'],
  saved: [(name: string) => `Rule saved: ${name}`, (name: string) => `规则已保存：${name}`],
  replace: [
    'A rule has this name. Replace it rather than refine it',
    '已有同名规则。勾选则整体替换，否则在其基础上改进',
  ],
});
const sideLabels = defineMessages({ page: ['Page', '网页'], tree: ['DOM tree', 'DOM 树'] });
const shapeLabels = defineMessages({
  one: ['One record a page', '每页一条记录'],
  list: ['A list of records', '每页一个列表'],
});

const START: Teaching = {
  isList: false,
  fields: [
    { id: 0, key: 'name', role: 'name', examples: [] },
    { id: 1, key: 'address', role: 'address', examples: [] },
  ],
  active: 0,
  next: null,
  datum: undefined,
};

const HOVER_CSS = 'span[data-node]:hover:not(:has(span:hover)){outline:2px dashed #888;cursor:crosshair}';

export function TeachView(): ReactNode {
  const [state, update] = useUrlState();
  const [, navigate] = useLocation();
  const contentId = Number(state.page);
  const page = useApi<ArchivedPageInfo>(contentId ? `/api/pages/${contentId}` : null);
  const rules = useApi<Paged<RuleSummary>>('/api/rules?limit=500').data?.items;
  const [teaching, setTeaching] = useState(START);
  const [typedName, setTypedName] = useState<string>();
  const [replace, setReplace] = useState(false);
  const name = typedName ?? (URL.parse(page.data?.url ?? '')?.hostname.replace(/^www\./, '') || 'my-site');
  const ruleUrl = `/api/rules/${encodeURIComponent(name.trim() || '-')}`;
  const taught = lessonOf(teaching, contentId);
  const lesson = taught && { ...taught, replace };
  const preview = useQuery({
    queryKey: [ruleUrl, lesson],
    queryFn: () => request<RulePreview>('POST', `${ruleUrl}/preview`, lesson ?? {}),
    enabled: lesson !== null,
    placeholderData: lesson ? keepPreviousData : undefined,
  });
  if (!contentId) return <Redirect to="/rules" replace />;

  const mark = (node: number, shown: string, isPart = false): void =>
    setTeaching((current) => withExample(current, { contentId, node, text: shown, isPart }));
  const listen = (loaded: Document): undefined => {
    loaded.addEventListener('click', (event) => {
      const selection = loaded.getSelection();
      const selected = selection?.toString().trim();
      const target = selected ? (selection?.getRangeAt(0).commonAncestorContainer ?? null) : (event.target as Node);
      const node = nodeNumberOf(target);
      if (node !== null) mark(node, selected || (target?.textContent?.trim() ?? ''), Boolean(selected));
      selection?.removeAllRanges();
    });
  };
  const save = async (): Promise<void> => {
    await request('PUT', ruleUrl, lesson ?? {});
    toast({ title: text.saved(name) });
    void refreshAll();
    navigate('/rules');
  };

  const marked = new Map<number, string>();
  let css = HOVER_CSS;
  for (const field of teaching.fields) {
    const read = preview.data?.sample.contentId === contentId ? preview.data.nodes[field.key.trim()] : [];
    const shown = field.examples.flatMap((example) => (example.contentId === contentId ? (example.node ?? []) : []));
    for (const node of shown) marked.set(node, colourOf(field));
    css +=
      cssFor(read, `background:${colourOf(field)}33`) + cssFor(shown, `outline:2px solid ${colourOf(field)}!important`);
  }
  return (
    <div className="panes page-panel">
      <div className="pane">
        <div className="pane-bar">
          <Tabs
            options={sideLabels}
            value={state.side === 'tree' ? 'tree' : 'page'}
            onChange={(side) => update({ side })}
          />
          <small className="grow clip end">{page.data && <SourceLink url={page.data.url} />}</small>
        </div>
        <Loaded query={page}>
          {() =>
            state.side === 'tree' ? (
              <DomTree key={contentId} contentId={contentId} marked={marked} onPick={mark} />
            ) : (
              <PageFrame key={contentId} contentId={contentId} onPage={listen} css={css} />
            )
          }
        </Loaded>
      </div>
      <div className="pane">
        <div className="pane-bar">
          <input
            className="grow"
            aria-label={text.name}
            title={text.name}
            value={name}
            onChange={(event) => setTypedName(event.target.value)}
          />
          <Button
            tone="primary"
            disabled={!preview.isSuccess || name.trim() === ''}
            onClick={() => save().catch(toastFailure)}
          >
            {text.save}
          </Button>
        </div>
        <div className="scroll padded stack">
          {rules?.some((rule) => rule.name === name.trim()) && (
            <Check label={text.replace} checked={replace} onChange={setReplace} />
          )}
          <Tabs
            options={shapeLabels}
            value={teaching.isList ? 'list' : 'one'}
            onChange={(shape) => setTeaching({ ...teaching, isList: shape === 'list' })}
          />
          <FieldList teaching={teaching} contentId={contentId} onChange={setTeaching} />
          {preview.error && <FailureNote error={preview.error} />}
          {preview.data && (
            <Preview preview={preview.data} onOpen={(opened) => update({ page: opened }, { replace: false })} />
          )}
        </div>
      </div>
    </div>
  );
}

function cssFor(nodes: readonly number[] | undefined, declaration: string): string {
  return nodes?.length ? `${nodes.map((node) => `[data-node="${node}"]`).join()}{${declaration}}` : '';
}
