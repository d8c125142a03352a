import type { ReactNode } from 'react';
import type { Claim } from '../../src/server/schemas/claim.js';
import { formatPoint } from '../i18n/format.js';
import { defineMessages, labelOf } from '../i18n/messages.js';
import { relationPhrase } from '../i18n/relations.js';
import { claimKindLabels, datumLabels, kindLabels, nameKindLabels } from '../i18n/vocabulary.js';
import { Badge, Marked } from '../ui/text.js';

const text = defineMessages({
  unknownDatum: ['datum not stated', '坐标系未注明'],
  proposed: ['Only proposed', '仅为公示'],
  historical: ['Of the past', '历史记述'],
});

/** What was read from the sentence. */
export function readingOf(claim: Claim): string {
  switch (claim.kind) {
    case 'mention':
      return claim.code ?? '';
    case 'coordinate': {
      const { datum } = claim.written;
      return `${formatPoint(claim.written)} · ${datum === 'unknown' ? text.unknownDatum : datumLabels[datum]}`;
    }
    case 'relation':
      return relationPhrase(claim);
    case 'name':
      return `${nameKindLabels[claim.nameKind]} · ${claim.other}`;
    case 'change':
      return [labelOf({ ...kindLabels, create: kindLabels.new }, claim.change), claim.date, claim.documentNumber]
        .filter(Boolean)
        .join(' · ');
  }
}

/** One sentence, highlighted, with all that was read from it. */
export function ClaimLine({ claims }: { claims: readonly Claim[] }): ReactNode {
  const readings = new Map(claims.map((claim) => [readingOf(claim), claimKindLabels[claim.kind]]));
  readings.delete('');
  return (
    <>
      <p className="sentence">
        <Marked text={claims[0].evidence.sentence} marks={claims.flatMap(({ evidence }) => evidence.marks)} />
      </p>
      <div className="row wrap readings">
        {[...readings].map(([reading, kind]) => (
          <span key={reading} className="badge" title={kind}>
            {reading}
          </span>
        ))}
        {claims.some((claim) => claim.kind === 'change' && claim.proposed) && (
          <Badge tone="warning">{text.proposed}</Badge>
        )}
        {claims.some(({ historical }) => historical) && <Badge tone="warning">{text.historical}</Badge>}
      </div>
    </>
  );
}

/** Groups in the order of their first items. */
export function groupedBy<Item>(items: readonly Item[], keyOf: (item: Item) => string | number): Item[][] {
  const groups = new Map<string | number, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}
