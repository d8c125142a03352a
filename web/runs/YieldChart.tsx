import type { ReactNode } from 'react';
import type { Run } from '../../src/server/schemas/run.js';
import { formatCount, formatDay, formatTime } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { runText } from './messages.js';

const text = defineMessages({
  chart: ['New candidates of each run, oldest first', '各次运行新发现的候选数，由早到晚'],
});

const [WIDTH, HEIGHT] = [900, 190];
const [LEFT, TOP, BOTTOM] = [48, 12, 24];
const MAX_BAR_WIDTH = 44;
const MAX_DATE_LABELS = 8;

/** The least of 1, 2, 5, 10, 20 … that is no less than the value. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10);
}

/** `runs` come newest first. */
export function YieldChart({ runs, onPick }: { runs: readonly Run[]; onPick: (id: number) => void }): ReactNode {
  const most = Math.max(1, ...runs.map(({ found }) => found));
  const step = roundUp(most / 4);
  const ticks = Array.from({ length: Math.ceil(most / step) + 1 }, (_, at) => at * step);
  const yOf = (count: number): number => HEIGHT - BOTTOM - (count / ticks[ticks.length - 1]) * (HEIGHT - TOP - BOTTOM);
  const slot = (WIDTH - LEFT) / Math.max(runs.length, MAX_DATE_LABELS);
  const barWidth = Math.min(MAX_BAR_WIDTH, slot * 0.7);
  const labelEvery = Math.ceil(runs.length / MAX_DATE_LABELS);
  const isOneDay = new Set(runs.map(({ startedAt }) => formatDay(startedAt))).size === 1;
  return (
    <svg className="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={text.chart}>
      {ticks.map((tick) => (
        <g key={tick}>
          <line x1={LEFT} x2={WIDTH} y1={yOf(tick)} y2={yOf(tick)} />
          <text x={LEFT - 8} y={yOf(tick) + 4} textAnchor="end">
            {formatCount(tick)}
          </text>
        </g>
      ))}
      {runs.toReversed().map(({ id, label, found, startedAt }, at) => {
        const middle = LEFT + slot * (at + 0.5);
        const height = Math.max(1.5, yOf(0) - yOf(found));
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: the table below has the same links for the keyboard
          <g key={id} onClick={() => onPick(id)}>
            <title>{`#${id} ${label.slice(0, 60)}\n${formatTime(startedAt)}\n${runText.found}: ${formatCount(found)}`}</title>
            <rect x={middle - barWidth / 2} y={yOf(0) - height} width={barWidth} height={height} rx={2} />
            {at % labelEvery === 0 && (
              <text x={middle} y={HEIGHT - 6} textAnchor="middle">
                {isOneDay ? formatTime(startedAt).slice(11) : formatDay(startedAt)}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}
