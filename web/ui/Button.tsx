import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  tone?: 'primary' | 'danger' | 'quiet';
  icon?: LucideIcon;
  shortcut?: string;
  /** Names a button that shows only its icon. */
  label?: string;
}

export function Button({ tone, icon: Icon, shortcut, label, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button ${tone ?? ''} ${children === undefined ? 'icon-only' : ''}`}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      title={label}
      {...rest}
    >
      {Icon && <Icon size={15} />}
      {children}
      {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
    </button>
  );
}
