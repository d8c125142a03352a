import type { Candidate, Decision, SourcedClaim } from '../domain/candidate.js';
import { PLACE_TYPE_LABELS } from '../domain/place.js';
import type { Workspace } from '../gazetteer/workspace.js';
import type { CandidateDetail } from '../review/detail.js';
import { type QueueCounts, readCandidate } from '../review/queue.js';
import { counted, describePoint, describeReason, describeRelation, shorten } from './describe.js';
import { printJson, printLine, printTable } from './output.js';

/** As `extract` gives them, with the sentence as `evidence`. */
export function candidateJson({ claims, ...candidate }: Candidate): object {
  const claimJson = ({ evidence, ...claim }: SourcedClaim): object => ({
    ...claim,
    evidence: evidence.sentence,
    marks: evidence.marks,
    zone: evidence.zone,
  });
  return { ...candidate, claims: claims.map(claimJson) };
}

function titleOf({ name, value, proposed }: Candidate): string {
  return `${proposed ? '(proposed) ' : ''}${name}${value === null ? '' : ` → ${value}`}`;
}

export function printQueue({ total, items }: { total: number; items: Candidate[] }, counts: QueueCounts): void {
  if (items.length > 0) {
    printTable(
      ['Id', 'Kind', 'Name', 'In', 'Position', 'Conf.', 'Sites', 'Evidence'],
      items.map((item) => [
        ...[
          item.id,
          item.kind,
          shorten(titleOf(item), 24),
          item.parents.slice(-2).join(''),
          describePoint(item.location),
        ],
        ...[item.confidence.toFixed(2), item.sites, shorten(item.claims[0]?.evidence.sentence ?? '', 30)],
      ]),
    );
    printLine(`${items.length} of ${total}. Next: toposcout review show ${items[0].id}`);
  } else if (counts.statuses.pending > 0) printLine('No candidate passes these filters.');
  else printLine('Nothing to review. Find candidates with: toposcout query "地名+方位"');
  const aside = Object.entries(counts.setAside).flatMap(([reason, count]) =>
    count > 0 ? `${count} ${describeReason(reason)}` : [],
  );
  if (aside.length > 0) printLine(`Set aside: ${aside.join(', ')}. List them with --set-aside.`);
}

export function printCandidate(detail: CandidateDetail): void {
  const { id, kind, status, setAside, place } = detail;
  const section = (heading: string, lines: readonly (string | false | null)[]): void => {
    const shown = lines.filter((line) => typeof line === 'string');
    if (shown.length === 0) return;
    printLine();
    printLine(heading);
    for (const line of shown) printLine(`  ${line}`);
  };
  printLine(
    `Candidate ${id}: ${titleOf(detail)} (${[kind, status, setAside && `set aside: ${describeReason(setAside)}`].filter(Boolean).join(', ')})`,
  );
  printLine(`Confidence ${detail.confidence.toFixed(2)}, from ${counted(detail.sites, 'independent site')}`);
  if (detail.combinedInto !== null) printLine(`Combined into candidate ${detail.combinedInto}.`);
  section('In the gazetteer now', [
    place && `${place.parents.join('')}${place.name} (place ${place.id}) ${describePoint(place.location)}`,
  ]);
  section('Proposed', [
    detail.proposed && 'Only put forward so far (拟命名, 公示): not yet in force',
    detail.type && `Type: ${detail.type} (${PLACE_TYPE_LABELS[detail.type]})`,
    detail.parents.length > 0 && `In: ${detail.parents.join(' ')}`,
    detail.code && `Code: ${detail.code}`,
    detail.location && `Position: ${describePoint(detail.location)} (${detail.locationMethod})`,
    detail.date && `Date: ${detail.date}`,
    detail.documentNumber && `Document: ${detail.documentNumber}`,
    ...detail.otherNames.map((other) => `${other.kind === 'alias' ? 'Alias' : 'Former name'}: ${other.name}`),
    ...detail.relations.map((relation) => `Lies: ${describeRelation(relation, relation.reference)}`),
  ]);
  section(
    'How it was located',
    detail.steps.map(({ text }) => text),
  );
  section(
    'Conflicts',
    detail.conflicts.map(({ text }) => text),
  );
  section(
    `It may mean any of these; choose with: toposcout review merge ${id} --into PLACE`,
    detail.namesakes.map((each) => `${each.parents.join('')}${each.name} (place ${each.id})`),
  );
  section(
    'Likely duplicates',
    detail.duplicates.map((each) => `${each.name} (${each.of} ${each.id})${each.parent ? ` in ${each.parent}` : ''}`),
  );
  section(
    'Evidence',
    detail.claims.flatMap((claim) => [
      `[${claim.id}] ${claim.kind}: “${claim.evidence.sentence}”`,
      `    ${claim.url}${claim.publishedAt ? ` (${claim.publishedAt})` : ''}${claim.goneAt ? ' (no longer there)' : ''}`,
    ]),
  );
  section(
    'Decisions',
    detail.decisions.map((each) =>
      [
        each.decidedAt.slice(0, 10),
        each.action,
        `by ${each.reviewer}`,
        each.reason && `(${describeReason(each.reason)})`,
        each.note,
        each.undone && '(undone)',
      ]
        .filter(Boolean)
        .join(' '),
    ),
  );
}

export function printDecisions(workspace: Workspace, decisions: readonly Decision[], asJson: boolean): void {
  for (const decision of decisions) {
    if (asJson) {
      printJson(decision);
      continue;
    }
    const { action, candidateId, otherId, undone } = decision;
    const done = {
      accept: `accepted as place ${otherId}`,
      merge: `applied to place ${otherId}`,
      reject: 'rejected',
      defer: 'deferred',
      combine: `combined into candidate ${otherId}`,
      split: `split; the claims are now candidate ${otherId}`,
    }[action];
    printLine(
      `Candidate ${candidateId} (${titleOf(readCandidate(workspace, candidateId, 1))}): ${undone ? `"${action}" undone` : done}.`,
    );
  }
}
