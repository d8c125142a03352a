import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Ground, LocatingConflict, LocatingStep } from '../../src/server/schemas/locating.js';
import { formatDistance, formatPoint } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { directionLabels } from '../i18n/vocabulary.js';
import { usePreferences } from '../shell/preferences.js';
import { Section } from '../ui/text.js';

const text = defineMessages({
  steps: ['How it was located', '定位过程'],
  conflict: ['Sources conflict', '来源互相矛盾'],
});

// The server words these in English. The Chinese is made here from the same values; a new kind stays English.

function groundInChinese({ kind, reference, direction, metres, lon = 0, lat = 0 }: Ground): string | undefined {
  const bearing = direction ? directionLabels[direction] : '';
  const distance = formatDistance(metres ?? 0);
  const wordings: Record<string, string> = {
    point: `坐标 ${formatPoint({ lon, lat })} 处`,
    within: `${reference}内`,
    near: `${reference}附近`,
    part: `${reference}${bearing}部`,
    side: `${reference}以${bearing}`,
    distance: `距${reference} ${distance}处`,
    offset: `${reference}${bearing} ${distance}处`,
  };
  return wordings[kind];
}

function stepInChinese(step: LocatingStep): string {
  const radius = formatDistance(step.radiusMetres ?? 0);
  if (step.kind === 'waiting') return `未采用：${step.reference}尚无位置。`;
  if (step.kind === 'result') return `综合得出：在${groundInChinese({ ...step, kind: 'point' })}周围 ${radius}内。`;
  const ground = groundInChinese(step);
  return ground === undefined ? step.text : `位于${ground}${step.metres ? '，可能为路程' : ''}（±${radius}）。`;
}

function conflictInChinese({ kind, dropped, kept, apartMetres, text: english }: LocatingConflict): string {
  const [left, held] = [groundInChinese(dropped), groundInChinese(kept)];
  if (left === undefined || held === undefined) return english;
  return `未采用“${left}”：${kind === 'outside' ? `它不在${held}` : `它与“${held}”相距 ${formatDistance(apartMetres)}`}。`;
}

export function LocatingSteps({ steps }: { steps: readonly LocatingStep[] }): ReactNode {
  const { language } = usePreferences();
  if (steps.length === 0) return null;
  return (
    <Section title={text.steps}>
      <ol className="steps">
        {[...new Set(steps.map((step) => (language === 'zh' ? stepInChinese(step) : step.text)))].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ol>
    </Section>
  );
}

export function Conflicts({ conflicts }: { conflicts: readonly LocatingConflict[] }): ReactNode {
  const { language } = usePreferences();
  if (conflicts.length === 0) return null;
  return (
    <div className="note warning">
      <TriangleAlert size={16} />
      <div>
        <strong>{text.conflict}</strong>
        {[...new Set(conflicts.map((one) => (language === 'zh' ? conflictInChinese(one) : one.text)))].map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
    </div>
  );
}
