import type { Command } from 'commander';
import type { SortedClaims } from '../../extract/sorted-claims.js';
import { FETCH_SETTINGS } from '../../settings/crawl.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand, withWorkspace } from '../command.js';
import { describeRelation, shorten } from '../describe.js';
import { presentEachSource } from '../each-source.js';
import { encodingOption } from '../option-values.js';
import { type Cell, printLine, printTable } from '../output.js';
import { addSettings } from '../settings.js';

const MAX_SHOWN_SENTENCE_LENGTH = 40;

export function addExtractCommand(program: Command): void {
  const command = addCommand(
    program,
    'extract <source...>',
    'show what files, folders or URLs say about places, and store nothing',
    'extract notice.html',
    'extract --json saved-pages/ > claims.jsonl',
  ).addOption(encodingOption('the files'));
  addSettings(command, ['taggerModel', 'lexicons', ...keysOf(FETCH_SETTINGS)]).action(extract);
}

async function extract(sources: string[], { encoding }: { encoding?: string }, command: Command): Promise<void> {
  const [{ sourceResults }, { createExtractor }, { sortClaims }] = await Promise.all([
    import('../../pipeline/source-results.js'),
    import('../../extract/extractor.js'),
    import('../../extract/sorted-claims.js'),
  ]);
  await withWorkspace(command, ({ settings, gazetteer }) => {
    const extractor = createExtractor(settings, gazetteer);
    const results = sourceResults(sources, settings, { encoding }, (page) => sortClaims(extractor.extract(page)));
    return presentEachSource(command, results, {
      show: printClaims,
      json: (claims) => claims ?? sortClaims({ title: '', publishedAt: null, claims: [] }),
    });
  });
}

function printClaims(
  source: string,
  { title, publishedAt, places, coordinates, relations, names, changes }: SortedClaims,
): void {
  printLine([source, title, publishedAt].filter(Boolean).join('  '));
  const inText = places.filter(({ where }) => where.zone !== 'chrome');
  printLine(inText.length > 0 ? `Places: ${inText.map(({ name }) => name).join('、')}` : 'No place names found.');
  const row = (
    kind: string,
    claim: { place: string; confidence: number; evidence: string },
    ...says: Cell[]
  ): Cell[] => [
    kind,
    claim.place,
    says.filter(Boolean).join(' '),
    claim.confidence.toFixed(2),
    shorten(claim.evidence, MAX_SHOWN_SENTENCE_LENGTH),
  ];
  const rows = [
    ...coordinates.map((claim) =>
      row(
        'coordinate',
        claim,
        `${claim.lon.toFixed(5)}, ${claim.lat.toFixed(5)}`,
        claim.written.datum === 'unknown' ? '(datum not stated)' : `(written in ${claim.written.datum})`,
      ),
    ),
    ...relations.map((claim) => row('relation', claim, describeRelation(claim, claim.reference))),
    ...names.map((claim) => row(claim.kind, claim, claim.other)),
    ...changes.map((claim) =>
      row(
        claim.kind,
        claim,
        claim.from && claim.to && `→ ${claim.to}`,
        claim.date,
        claim.documentNumber,
        claim.proposed ? '(proposed)' : null,
      ),
    ),
  ];
  if (rows.length > 0) printTable(['Kind', 'Place', 'Says', 'Confidence', 'Sentence'], rows);
  printLine();
}
