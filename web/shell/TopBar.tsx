import {
  Archive,
  ChartColumn,
  Database,
  Keyboard,
  ListChecks,
  MapPinned,
  Moon,
  Radar,
  Sun,
  UserRound,
  WandSparkles,
} from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { useSearch } from 'wouter/use-browser-location';
import { useStatus } from '../api/client.js';
import { common } from '../i18n/common.js';
import { defineMessages } from '../i18n/messages.js';
import { Button } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Field, Form } from '../ui/Form.js';
import { useShortcuts } from '../ui/shortcuts.js';
import logoUrl from './logo.svg';
import { setPreference, usePreferences } from './preferences.js';
import { useReviewer } from './reviewer.js';
import { ShortcutHelp } from './ShortcutHelp.js';

const text = defineMessages({
  review: ['Review', '审核'],
  ask: ['Ask', '查询'],
  gazetteer: ['Gazetteer', '地名库'],
  runs: ['Runs', '运行记录'],
  archive: ['Archive', '网页存档'],
  rules: ['Site rules', '站点规则'],
  datasets: ['Data sets', '数据集'],
  otherLanguage: ['中文', 'English'],
  theme: ['Light or dark', '切换浅色或深色'],
  keys: ['Keyboard shortcuts', '快捷键'],
  reviewer: ['Reviewer', '审核人'],
  yourName: ['Your name', '您的姓名'],
  reviewerHint: [
    'Decisions and edits from this browser are logged under it.',
    '在此浏览器中所作的决定和修改都记在此姓名下。',
  ],
});

const VIEWS = [
  ['review', ListChecks],
  ['ask', Radar],
  ['gazetteer', MapPinned],
  ['runs', ChartColumn],
  ['archive', Archive],
  ['rules', WandSparkles],
  ['datasets', Database],
] as const;

export function TopBar(): ReactNode {
  const [path, navigate] = useLocation();
  const { language, theme } = usePreferences();
  const reviewer = useReviewer();
  const [dialog, setDialog] = useState<'keys' | 'reviewer' | null>(null);
  const close = (): void => setDialog(null);
  const current = VIEWS.find(([view]) => path.startsWith(`/${view}`))?.[0];
  // Coming back to a view finds it as it was left: its filters, or a query still running.
  const [lastUrls] = useState(new Map<string, string>());
  const search = useSearch();
  const hrefOf = (view: string): string => (view !== current && lastUrls.get(view)) || `/${view}`;
  useEffect(() => {
    if (current) lastUrls.set(current, path + search);
    document.title = current ? `${text[current]} · toposcout` : 'toposcout';
  });
  useShortcuts({
    '?': () => setDialog('keys'),
    ...Object.fromEntries(VIEWS.map(([view], at) => [at + 1, () => navigate(hrefOf(view))])),
  });
  return (
    <header className="top-bar">
      <span className="brand">
        <img src={logoUrl} alt="" width={24} height={24} />
        toposcout
      </span>
      <nav>
        {VIEWS.map(([view, Icon]) => (
          <Link key={view} href={hrefOf(view)} aria-current={view === current ? 'page' : undefined}>
            <Icon size={15} />
            {text[view]}
          </Link>
        ))}
      </nav>
      <Button tone="quiet" icon={UserRound} title={text.reviewer} onClick={() => setDialog('reviewer')}>
        {reviewer ?? text.reviewer}
      </Button>
      <Button tone="quiet" onClick={() => setPreference('language', language === 'zh' ? 'en' : 'zh')}>
        {text.otherLanguage}
      </Button>
      <Button
        tone="quiet"
        icon={theme === 'dark' ? Sun : Moon}
        label={text.theme}
        onClick={() => setPreference('theme', theme === 'dark' ? 'light' : 'dark')}
      />
      <Button tone="quiet" icon={Keyboard} label={text.keys} onClick={() => setDialog('keys')} />
      {dialog === 'keys' && (
        <Dialog title={text.keys} size="wide" onClose={close}>
          <ShortcutHelp />
        </Dialog>
      )}
      {dialog === 'reviewer' && (
        <Dialog title={text.reviewer} onClose={close}>
          <ReviewerForm onDone={close} />
        </Dialog>
      )}
    </header>
  );
}

function ReviewerForm({ onDone }: { onDone: () => void }): ReactNode {
  const placeholder = useStatus()?.reviewer;
  const [name, setName] = useState(usePreferences().reviewer);
  const save = (): void => {
    setPreference('reviewer', name.trim());
    onDone();
  };
  return (
    <Form submitLabel={common.save} onSubmit={save} onCancel={onDone}>
      <Field label={text.yourName} hint={text.reviewerHint}>
        <input
          maxLength={40}
          placeholder={placeholder}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
    </Form>
  );
}
