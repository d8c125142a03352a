import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../src/domain/errors.js';
import { defineMessages } from '../i18n/messages.js';
import { Button } from '../ui/Button.js';
import { Empty } from '../ui/states.js';

const text = defineMessages({
  title: ['This view could not be shown', '此页面无法显示'],
  reload: ['Reload', '重新加载'],
});

/** Without it, a fault in one view, or code that an upgrade has replaced, would leave a blank window. */
export class CrashGuard extends Component<{ children: ReactNode }, { error: unknown }> {
  override state = { error: null };

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (this.state.error === null) return this.props.children;
    return (
      <Empty icon={CircleAlert} title={text.title} advice={messageOf(this.state.error)}>
        <Button onClick={() => location.reload()}>{text.reload}</Button>
      </Empty>
    );
  }
}
