import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { common } from '../i18n/common.js';
import { Button } from './Button.js';
import { describeFailure } from './states.js';

interface Toast {
  title: string;
  detail?: string;
  /** A failure stays until it is closed or replaced. */
  isFailure?: boolean;
  undo?: () => void;
}

const SHOWN_MILLIS = 6_000;

let show: (toast: Toast) => void = () => {};

export function toast(message: Toast): void {
  show(message);
}

export function toastFailure(error: unknown): void {
  show({ ...describeFailure(error), isFailure: true });
}

/** Shows the latest toast only: a fast reviewer would otherwise bury the screen. */
export function Toaster(): ReactNode {
  const [current, setCurrent] = useState<Toast | null>(null);
  useEffect(() => {
    show = setCurrent;
    if (current === null || current.isFailure) return;
    const timer = setTimeout(() => setCurrent(null), SHOWN_MILLIS);
    return () => clearTimeout(timer);
  }, [current]);
  return (
    <div className="toaster" role="status">
      {current && (
        <div className={`toast ${current.isFailure ? 'failure' : ''}`}>
          {current.isFailure ? <CircleAlert size={16} /> : <CircleCheck size={16} />}
          <div className="grow">
            <strong>{current.title}</strong>
            {current.detail && <p>{current.detail}</p>}
          </div>
          {current.undo && <Button onClick={current.undo}>{common.undo}</Button>}
          <Button tone="quiet" icon={X} label={common.close} onClick={() => setCurrent(null)} />
        </div>
      )}
    </div>
  );
}
