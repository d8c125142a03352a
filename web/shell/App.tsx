import { Compass } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { ArchiveView } from '../archive/ArchiveView.js';
import { PageView } from '../archive/PageView.js';
import { AskView } from '../ask/AskView.js';
import { DatasetsView } from '../datasets/DatasetsView.js';
import { GazetteerView } from '../gazetteer/GazetteerView.js';
import { ReportView } from '../gazetteer/ReportView.js';
import { defineMessages } from '../i18n/messages.js';
import { ReviewView } from '../review/ReviewView.js';
import { RunsView } from '../runs/RunsView.js';
import { RunView } from '../runs/RunView.js';
import { RulesView } from '../teach/RulesView.js';
import { TeachView } from '../teach/TeachView.js';
import { Empty } from '../ui/states.js';
import { Toaster } from '../ui/toasts.js';
import { CrashGuard } from './CrashGuard.js';
import { usePreferences } from './preferences.js';
import { TopBar } from './TopBar.js';

const text = defineMessages({
  lost: ['There is no such view', '没有这个页面'],
  lostAdvice: ['Check the address, or pick a view above.', '请检查网址，或从上方导航选择。'],
  toQueue: ['Go to the queue', '前往审核队列'],
});

export function App(): ReactNode {
  // Read here, so that every view is drawn anew in another language.
  const { language, theme } = usePreferences();
  const [path] = useLocation();
  useEffect(() => {
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
    document.documentElement.dataset.theme = theme;
  }, [language, theme]);
  return (
    <>
      <TopBar />
      <main>
        <CrashGuard key={path.split('/')[1]}>
          <Switch>
            <Route path="/">
              <Redirect to="/review" replace />
            </Route>
            <Route path="/review" component={ReviewView} />
            <Route path="/ask" component={AskView} />
            <Route path="/gazetteer/report" component={ReportView} />
            <Route path="/gazetteer/:id?" component={GazetteerView} />
            <Route path="/runs" component={RunsView} />
            <Route path="/runs/:id" component={RunView} />
            <Route path="/archive" component={ArchiveView} />
            <Route path="/archive/:id" component={PageView} />
            <Route path="/rules" component={RulesView} />
            <Route path="/rules/teach" component={TeachView} />
            <Route path="/datasets" component={DatasetsView} />
            <Route>
              <Empty icon={Compass} title={text.lost} advice={text.lostAdvice}>
                <Link href="/review">{text.toQueue}</Link>
              </Empty>
            </Route>
          </Switch>
        </CrashGuard>
      </main>
      <Toaster />
    </>
  );
}
