import type { ReactNode } from 'react';
import { defineMessages } from '../i18n/messages.js';

/** Keyed by the keys, with a space between alternatives. */
const meanings = defineMessages({
  'J ↓': ['Next in the list', '下一条'],
  'K ↑': ['Previous in the list', '上一条'],
  A: ['Accept', '采纳'],
  E: ['Edit, then accept', '修改后采纳'],
  M: ['Merge into a known place', '并入已有地名'],
  R: ['Reject, then a number for the reason', '驳回，再按数字键选择理由'],
  D: ['Defer with a note', '暂缓并填写备注'],
  U: ['Undo your last decision', '撤销自己的上一项决定'],
  X: ['Select, to decide several at once', '选中，以便批量处理'],
  '*': ['Select the whole page', '全选本页'],
  O: ['Open the page at the evidence', '打开存档网页并定位到证据'],
  '/': ['Search', '搜索'],
  '1–7': ['Go to a view', '切换页面'],
  Esc: ['Close, cancel or unselect', '关闭、取消或清除选择'],
});

export function ShortcutHelp(): ReactNode {
  return (
    <dl className="shortcuts">
      {Object.entries(meanings).map(([keys, meaning]) => (
        <div key={keys} className="row">
          <dt className="row">
            {keys.split(' ').map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
