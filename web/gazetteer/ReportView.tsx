import { FileText, Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { PeriodChanges } from '../../src/server/schemas/history.js';
import type { Place } from '../../src/server/schemas/place.js';
import { urlOf, useApi, useApiList } from '../api/client.js';
import { common } from '../i18n/common.js';
import { counted, formatCount, formatDay, formatDistance, formatParents, formatPoint } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { Button } from '../ui/Button.js';
import { Pager } from '../ui/Pager.js';
import { PlacePicker } from '../ui/PlacePicker.js';
import { Empty, Loaded } from '../ui/states.js';
import { Section } from '../ui/text.js';
import { useUrlState } from '../ui/url-state.js';
import { BatchLine, Changes, Sources } from './HistoryEntry.js';

const text = defineMessages({
  title: ['Changes to the gazetteer', '地名库变更报告'],
  from: ['From', '起始日期'],
  to: ['to', '截止日期'],
  print: ['Print', '打印'],
  summary: [
    (from: string, to: string, count: number) => `${from} to ${to} · ${counted(count, 'change')} by review or by hand`,
    (from: string, to: string, count: number) => `${from} 至 ${to} · 经审核或手工作出的变更共 ${formatCount(count)} 项`,
  ],
  number: ['No.', '序号'],
  place: ['Place', '地名'],
  change: ['Change', '变更内容'],
  evidence: ['Evidence', '依据'],
  imports: ['Imports in the period, in any region', '同期导入（不分地区）'],
  places: [(count: number) => counted(count, 'place'), (count: number) => `${formatCount(count)} 条地名`],
  empty: ['Nothing changed in this period', '这段时间没有变更'],
  emptyAdvice: ['Pick other dates, or accept some candidates first.', '请选择其他日期，或先采纳一些候选。'],
});

/** As many as the API gives at once, so that most reports print in one go. */
const ENTRIES_A_PAGE = 500;

/** The start of a day in the viewer's time zone. */
function midnight(day: string, daysLater = 0): string {
  const [year, month, date] = day.split('-').map(Number);
  return new Date(year, month - 1, date + daysLater).toISOString();
}

export function ReportView(): ReactNode {
  const [state, update] = useUrlState();
  const today = formatDay(new Date());
  const dayOr = (day: string | undefined, otherwise: string): string =>
    day && /^\d{4}-\d\d-\d\d$/.test(day) ? day : otherwise;
  const [from, to] = [dayOr(state.from, `${today.slice(0, 8)}01`), dayOr(state.to, today)];
  const offset = Number(state.offset ?? 0);
  const { withinId } = state;
  const period = { from: midnight(from), to: midnight(to, 1), withinId, offset, limit: ENTRIES_A_PAGE };
  const report = useApiList<PeriodChanges>(urlOf('/api/changes', period));
  const region = useApi<Place>(withinId ? `/api/places/${withinId}` : null).data;
  return (
    <>
      <div className="toolbar">
        {Object.entries({ from, to }).map(([key, day]) => (
          <label key={key} className="row">
            {text[key as 'from' | 'to']}
            <input
              type="date"
              defaultValue={day}
              onChange={({ target }) => target.value && update({ [key]: target.value, offset: null })}
            />
          </label>
        ))}
        <PlacePicker
          label={common.region}
          placeId={Number(withinId) || null}
          onChange={(chosen) => update({ withinId: chosen, offset: null })}
        />
        <span className="grow" />
        <Button tone="primary" icon={Printer} onClick={() => window.print()}>
          {text.print}
        </Button>
      </div>
      <div className="pane grow">
        <Loaded query={report}>
          {(changes) =>
            changes.total + changes.imports.length === 0 ? (
              <Empty icon={FileText} title={text.empty} advice={text.emptyAdvice} />
            ) : (
              <>
                <div className="scroll">
                  <article className="sheet stack">
                    <header>
                      <h1>{[text.title, region?.name].filter(Boolean).join(' · ')}</h1>
                      <p className="muted">{text.summary(from, to, changes.total)}</p>
                    </header>
                    <Report changes={changes} offset={offset} />
                  </article>
                </div>
                {changes.total > ENTRIES_A_PAGE && (
                  <Pager
                    total={changes.total}
                    offset={offset}
                    size={ENTRIES_A_PAGE}
                    onChange={(moved) => update({ offset: moved })}
                  />
                )}
              </>
            )
          }
        </Loaded>
      </div>
    </>
  );
}

function Report({ changes: { items, imports }, offset }: { changes: PeriodChanges; offset: number }): ReactNode {
  return (
    <>
      {items.length > 0 && (
        <table className="report">
          <thead>
            <tr>
              {[text.number, text.place, text.change, text.evidence].map((header) => (
                <th key={header}>{header}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {items.map(({ batch, placeId, name, parents, location, changes, evidence }, at) => (
              <tr key={`${batch.id} ${placeId}`}>
                <td className="muted nowrap">{offset + at + 1}</td>
                <td>
                  <Link href={`/gazetteer/${placeId}`}>
                    <strong>{name}</strong>
                  </Link>
                  <small className="row">{formatParents(parents)}</small>
                  {location && (
                    <small>
                      {formatPoint(location)} ±{formatDistance(location.radiusMetres)}
                    </small>
                  )}
                </td>
                <td>
                  <Changes changes={changes} />
                  <BatchLine batch={batch} />
                </td>
                <td>
                  <Sources sources={evidence} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {imports.length > 0 && (
        <Section title={text.imports}>
          {imports.map((batch) => (
            <div key={batch.id} className="row">
              <BatchLine batch={batch} />
              {batch.reason.replace(/^Import /, '')} · {text.places(batch.places)}
            </div>
          ))}
        </Section>
      )}
    </>
  );
}
