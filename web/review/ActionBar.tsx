import { Check, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { common } from '../i18n/common.js';
import { Button } from '../ui/Button.js';
import { useShortcuts } from '../ui/shortcuts.js';
import { actionLabels } from './messages.js';

export type Action = keyof typeof actionLabels;

const KEYS: Readonly<Record<Action, string>> = { accept: 'a', edit: 'e', merge: 'm', reject: 'r', defer: 'd' };

interface ActionBarProps {
  /** How many are selected; with none, the actions are on the candidate shown. */
  selectedCount: number;
  isPossible: (action: Action) => boolean;
  onAction: (action: Action) => void;
  onUndo: () => void;
}

export function ActionBar({ selectedCount, isPossible, onAction, onUndo }: ActionBarProps): ReactNode {
  const actions = Object.keys(KEYS) as Action[];
  useShortcuts({
    ...Object.fromEntries(actions.filter(isPossible).map((action) => [KEYS[action], () => onAction(action)])),
    u: onUndo,
  });
  return (
    <div className="pane-bar bottom">
      {actions.map((action) => (
        <Button
          key={action}
          tone={action === 'accept' ? 'primary' : action === 'reject' ? 'danger' : undefined}
          icon={action === 'accept' ? Check : undefined}
          shortcut={KEYS[action].toUpperCase()}
          disabled={!isPossible(action)}
          onClick={() => onAction(action)}
        >
          {actionLabels[action]}
          {action === 'accept' && selectedCount > 0 && ` ${selectedCount}`}
        </Button>
      ))}
      <span className="grow" />
      <Button tone="quiet" icon={Undo2} label={`${common.undo} (U)`} onClick={onUndo} />
    </div>
  );
}
