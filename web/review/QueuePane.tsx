import type { ReactNode } from 'react';
import { formatCount } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { Button } from '../ui/Button.js';
import { Pager } from '../ui/Pager.js';
import { useShortcuts } from '../ui/shortcuts.js';
import { Loaded } from '../ui/states.js';
import { StatusSelect } from './QueueFilters.js';
import { QueueList } from './QueueList.js';
import type { Queue } from './queue.js';

const text = defineMessages({
  selectPage: ['Select the whole page', '全选本页'],
  selected: [(count: string) => `${count} selected`, (count: string) => `已选 ${count} 条`],
  unselect: ['Unselect', '取消选择'],
});

export function QueuePane({ queue }: { queue: Queue }): ReactNode {
  const { items, selected, currentId } = queue;
  const isAllSelected = items.length > 0 && items.every(({ id }) => selected.has(id));
  const toggleAll = (): void => queue.select(isAllSelected ? [] : items);
  const current = items.find(({ id }) => id === currentId);
  useShortcuts({
    j: () => queue.step(1),
    k: () => queue.step(-1),
    ArrowDown: () => queue.step(1),
    ArrowUp: () => queue.step(-1),
    x: () => current && queue.toggle(current),
    '*': toggleAll,
    Escape: () => queue.select([]),
  });
  return (
    <div className="pane">
      <div className="pane-bar queue-bar">
        <input type="checkbox" aria-label={text.selectPage} checked={isAllSelected} onChange={toggleAll} />
        {selected.size === 0 ? (
          <StatusSelect state={queue.state} onChange={queue.filter} />
        ) : (
          <>
            <strong className="grow">{text.selected(formatCount(selected.size))}</strong>
            <Button tone="quiet" shortcut="Esc" onClick={() => queue.select([])}>
              {text.unselect}
            </Button>
          </>
        )}
      </div>
      <Loaded query={queue.page}>
        {({ total }) => (
          <>
            <QueueList
              candidates={items}
              currentId={currentId}
              selected={selected}
              onOpen={queue.open}
              onToggle={queue.toggle}
            />
            <Pager total={total} offset={queue.offset} onChange={(offset) => queue.filter({ offset })} />
          </>
        )}
      </Loaded>
    </div>
  );
}
