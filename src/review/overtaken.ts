import type { SourcedClaim } from '../domain/candidate.js';
import type { Place, WorldDate } from '../domain/place.js';
import type { Gazetteer } from '../gazetteer/gazetteer.js';
import { nameKey } from '../text/fold.js';
import type { Proposal } from './proposal.js';

/** The year of the starter divisions: a change before it that they do not show has been overtaken. */
const STARTER_YEAR = '2021';

/** An older page never overrules a newer fact. */
export function isOvertaken(
  record: Place,
  { kind, date }: Proposal,
  claims: readonly SourcedClaim[],
  gazetteer: Gazetteer,
): boolean {
  if (kind === 'new' || kind === 'location' || kind === 'name') return false;
  if (record.validTo !== null) return true;
  const said =
    date ??
    claims
      .flatMap(({ publishedAt }) => publishedAt ?? [])
      .sort()
      .at(-1);
  const isBefore = (known: WorldDate | null): boolean =>
    said !== undefined && known !== null && said < known.slice(0, said.length);

  // The page names what has since been renamed or merged into this place. One notice can both rename and transfer.
  const namedAs = nameKey(claims[0].place);
  const rows = record.names.filter(({ name }) => nameKey(name) === namedAs);
  const isClosed = rows.length > 0 && rows.every((row) => row.kind === 'former' || row.validTo !== null);
  if (isClosed && (kind !== 'transfer' || rows.some((row) => row.kind !== 'former'))) return true;
  if (kind === 'transfer' && said !== undefined && gazetteer.get(record.id, said)?.parentId !== record.parentId)
    return true;
  const [main] = record.names;
  return isBefore(main.validFrom ?? (main.trust === 'starter' ? STARTER_YEAR : record.validFrom));
}
