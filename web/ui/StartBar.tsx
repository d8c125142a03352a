import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from './Button.js';
import { useShortcuts } from './shortcuts.js';
import { FailureNote } from './states.js';

interface StartBarProps {
  label: string;
  action: string;
  initial: string | undefined;
  isBusy: boolean;
  onStart: (text: string) => Promise<void>;
}

/** A line to type, which starts a job on Enter. */
export function StartBar({ label, action, initial = '', isBusy, onStart }: StartBarProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(initial);
  const [isSending, setSending] = useState(false);
  const [failure, setFailure] = useState<unknown>(null);
  useEffect(() => input.current?.focus(), []);
  useShortcuts({ '/': () => input.current?.select() });
  return (
    <>
      <form
        className="toolbar"
        onSubmit={(event) => {
          event.preventDefault();
          setSending(true);
          setFailure(null);
          onStart(typed.trim())
            .catch(setFailure)
            .finally(() => setSending(false));
        }}
      >
        <input
          ref={input}
          className="start-text"
          aria-label={label}
          placeholder={label}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
        />
        <Button type="submit" tone="primary" shortcut="↵" disabled={isBusy || isSending || typed.trim() === ''}>
          {action}
        </Button>
      </form>
      {failure !== null && (
        <div className="padded">
          <FailureNote error={failure} />
        </div>
      )}
    </>
  );
}
