import { X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { common } from '../i18n/common.js';
import { Button } from './Button.js';

interface DialogProps {
  title: string;
  size?: 'wide' | 'full';
  onClose: () => void;
  children: ReactNode;
}

/** Modal while it is rendered. The element marked `data-autofocus`, or else the first field, takes the focus. */
export function Dialog({ title, size, onClose, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const dialog = ref.current as HTMLDialogElement;
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    const first = dialog.querySelector('[data-autofocus]') ?? dialog.querySelector('input, textarea, select');
    (first as HTMLElement | null)?.focus();
    return () => opener?.focus();
  }, []);
  return (
    <dialog ref={ref} className={size} aria-labelledby={titleId} onClose={onClose}>
      <header>
        <h2 id={titleId}>{title}</h2>
        <Button tone="quiet" icon={X} label={common.close} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}
