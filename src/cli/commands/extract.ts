import type { Command } from 'commander';
import { ToposcoutError } from '../../domain/errors.js';
import { PageFailure } from '../../domain/fetched-page.js';
import type { SortedClaims } from '../../extract/sorted-claims.js';
import { FETCH_SETTINGS } from '../../settings/crawl.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { type Cell, note, printJson, printLine, printTable } from '../output.js';
import { addSettings } from '../settings.js';

const MAX_SHOWN_SENTENCE_LENGTH = 40;

export function addExtractCommands(program: Command): void {
  const command = addCommand(
    program,
    'extract <source...>',
    'show what files, folders or URLs say about places, and store nothing',
    'extract notice.html',
    'extract --json saved-pages/ > claims.jsonl',
  ).option('--encoding <name>', 'the encoding of the files, where it is detected wrongly');
  addSettings(command, ['taggerModel', 'lexicons', ...keysOf(FETCH_SETTINGS)]).action(extract);
}

async function extract(sources: string[], { encoding }: { encoding?: string }, command: Command): Promise<void> {
  const [{ readSources }, { readPage }, { createExtractor }, { sortClaims }] = await Promise.all([
    import('../../crawler/read-sources.js'),
    import('../../page/read.js'),
    import('../../extract/extractor.js'),
    import('../../extract/sorted-claims.js'),
  ]);
  await withWorkspace(command, async ({ settings, gazetteer }) => {
    const extractor = createExtractor(settings, gazetteer);
    let readCount = 0;
    for await (const item of readSources(sources, settings, { encoding })) {
      try {
        if ('failure' in item) throw item.failure;
        const claims = sortClaims(extractor.extract(readPage(item.page)));
        readCount++;
        if (wantsJson(command)) printJson({ source: item.source, ...claims });
        else printClaims(item.source, claims);
      } catch (error) {
        if (!(error instanceof PageFailure)) throw error;
        note(`Skipped ${item.source}: ${error.message}`);
        const nothing = sortClaims({ title: '', publishedAt: null, claims: [] });
        if (wantsJson(command)) printJson({ source: item.source, ...nothing, error: error.reason });
      }
    }
    if (readCount === 0)
      throw new ToposcoutError('invalid', 'No page could be read. Give HTML, text or WARC files, or URLs.');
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
    claim.evidence.length > MAX_SHOWN_SENTENCE_LENGTH
      ? `${claim.evidence.slice(0, MAX_SHOWN_SENTENCE_LENGTH)}…`
      : claim.evidence,
  ];
  const rows = [
    ...coordinates.map((claim) =>
      row(
        'coordinate',
        claim,
        `${claim.lon.toFixed(5)}, ${claim.lat.toFixed(5)}`,
        `(written in ${claim.written.datum})`,
      ),
    ),
    ...relations.map((claim) =>
      row(
        'relation',
        claim,
        claim.topology,
        claim.metres && `${claim.metres / 1000} km`,
        claim.direction && `${claim.direction} of`,
        !claim.direction && claim.metres ? 'from' : null,
        claim.reference,
      ),
    ),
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
