import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Paged } from '../../src/server/schemas/common.js';
import type { TreeNode } from '../../src/server/schemas/page.js';
import { urlOf, useApi } from '../api/client.js';
import { defineMessages } from '../i18n/messages.js';
import { Button } from '../ui/Button.js';
import { FailureNote } from '../ui/states.js';

const text = defineMessages({
  expand: ['Expand or collapse', '展开或收起'],
  more: [(count: number) => `${count} more`, (count: number) => `其余 ${count} 项`],
});

const CHILDREN_AT_ONCE = 100;

interface TreeProps {
  contentId: number;
  /** The colours of the marked nodes. The branches that lead to them start open. */
  marked: ReadonlyMap<number, string>;
  onPick: (node: number, text: string) => void;
}

/** The page's own elements, fetched a level at a time. This is also how to teach without a mouse. */
export function DomTree(props: TreeProps): ReactNode {
  return (
    <div className="scroll dom-tree">
      <Children {...props} parent={0} offset={0} />
    </div>
  );
}

function Children({ parent, offset, ...tree }: TreeProps & { parent: number; offset: number }): ReactNode {
  const [showsMore, setShowsMore] = useState(false);
  const url = urlOf(`/api/pages/${tree.contentId}/nodes`, { parent, offset, limit: CHILDREN_AT_ONCE });
  const { data, error } = useApi<Paged<TreeNode>>(url);
  if (data === undefined) return error && <FailureNote error={error} />;
  const left = data.total - offset - data.items.length;
  return (
    <>
      {data.items.map((node) => (
        <Branch key={node.node} {...tree} node={node} isOnly={data.total === 1} />
      ))}
      {showsMore && <Children {...tree} parent={parent} offset={offset + CHILDREN_AT_ONCE} />}
      {left > 0 && !showsMore && (
        <Button tone="quiet" onClick={() => setShowsMore(true)}>
          {text.more(left)}
        </Button>
      )}
    </>
  );
}

function Branch({ node, isOnly, ...tree }: TreeProps & { node: TreeNode; isOnly: boolean }): ReactNode {
  const markedInside = [...tree.marked.keys()].filter((number) => node.node <= number && number <= node.end);
  const [isOpen, setOpen] = useState(isOnly || node.tag === 'body' || markedInside.length > 0);
  const colour = tree.marked.get(node.isLeaf ? markedInside[0] : node.node);
  const selector = [
    node.tag,
    node.id && `#${node.id}`,
    node.class?.trim() && `.${node.class.trim().split(/\s+/).join('.')}`,
  ];
  return (
    <div className="branch">
      <div className="row">
        {node.isLeaf ? (
          <span className="twig" />
        ) : (
          <Button
            tone="quiet"
            icon={isOpen ? ChevronDown : ChevronRight}
            label={text.expand}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          />
        )}
        <button
          type="button"
          className="node grow clip"
          style={colour ? { boxShadow: `inset 0 0 0 2px ${colour}` } : undefined}
          onClick={() => tree.onPick(node.node, node.text)}
        >
          <code>{selector.filter(Boolean).join('')}</code>{' '}
          {(node.isLeaf || !isOpen) && <span className={node.isLeaf ? undefined : 'muted'}>{node.text}</span>}
        </button>
      </div>
      {isOpen && !node.isLeaf && <Children {...tree} parent={node.node} offset={0} />}
    </div>
  );
}
