import { type ReactNode, useEffect, useRef, useState } from 'react';
import { common } from '../i18n/common.js';
import { Button } from './Button.js';
import { FailureNote } from './states.js';

interface FormProps {
  submitLabel: string;
  canSubmit?: boolean;
  /** For a form outside a dialog, which would otherwise leave the keyboard where it was. */
  takesFocus?: boolean;
  /** What it throws is shown in the form, which keeps what was typed. */
  onSubmit: () => unknown;
  onCancel: () => void;
  children: ReactNode;
}

export function Form({
  submitLabel,
  canSubmit = true,
  takesFocus,
  onSubmit,
  onCancel,
  children,
}: FormProps): ReactNode {
  const [failure, setFailure] = useState<unknown>(null);
  const [isBusy, setBusy] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (takesFocus) form.current?.querySelector('input')?.focus();
  }, [takesFocus]);
  const submit = async (): Promise<void> => {
    setBusy(true);
    setFailure(null);
    try {
      await onSubmit();
    } catch (error) {
      setFailure(error);
    }
    setBusy(false);
  };
  return (
    <form
      ref={form}
      className="form"
      onKeyDown={(event) => {
        if (event.key === 'Escape' && !event.defaultPrevented && !event.nativeEvent.isComposing) onCancel();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) void submit();
      }}
    >
      {children}
      {failure !== null && <FailureNote error={failure} />}
      <footer>
        <Button onClick={onCancel} shortcut="Esc">
          {common.cancel}
        </Button>
        <Button type="submit" tone="primary" disabled={!canSubmit || isBusy} shortcut="↵">
          {submitLabel}
        </Button>
      </footer>
    </form>
  );
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }): ReactNode {
  return (
    <div className="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

interface CheckProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Check({ label, checked, onChange }: CheckProps): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}
