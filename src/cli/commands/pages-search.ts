import type { Command } from 'commander';
import type { ArchiveResults } from '../../archive/search/hit.js';
import { addCommand, wantsJson } from '../command.js';
import { counted } from '../describe.js';
import { offsetOption, positiveInteger } from '../option-values.js';
import { note, printJson, printLine } from '../output.js';
import { withProgress } from '../progress.js';
import { addSettings } from '../settings.js';
import { withDatabase } from '../with-database.js';

const DEFAULT_LIMIT = 50;
const MAX_NAMED_GROUPS = 12;

interface SearchFlags {
  limit: number;
  offset?: number;
  group?: string;
  xpath?: string;
}

export function addPageSearchCommands(pages: Command): void {
  const command = addCommand(
    pages,
    'search <query...>',
    'search the archive by words, labels or XPath',
    'pages search 仙林',
    'pages search "地址:仙林 NOT (酒店 OR 宾馆)"',
    'pages search //Placemark/name',
    'pages search 栖霞区 --xpath "//table//tr/td[2]"',
  )
    .option('--limit <n>', 'how many hits to show', positiveInteger, DEFAULT_LIMIT)
    .addOption(offsetOption())
    .option('--group <label>', 'only the hits of this group')
    .option('--xpath <path>', 'show what this selects on the pages found')
    .action(search);
  addSettings(command, ['lexicons']);
  addCommand(pages, 'index', 'index new pages now, so that the next search need not', 'pages index').action(index);
}

async function search(words: string[], flags: SearchFlags, command: Command): Promise<void> {
  const [{ isXPathQuery, searchArchive }, { updateSearchIndex }, { parseSearch }] = await Promise.all([
    import('../../archive/search/search.js'),
    import('../../archive/search/indexer.js'),
    import('../../archive/search/query.js'),
  ]);
  const query = words.join(' ');
  const results = await withDatabase(command, (db, { lexicons }) =>
    withProgress((progress) => {
      if (!isXPathQuery(query)) {
        // A malformed query is refused before the wait for the index.
        parseSearch(query);
        updateSearchIndex(db, { progress });
      }
      return searchArchive(db, query, { ...flags, lexicons, progress });
    }),
  );
  if (wantsJson(command)) results.hits.forEach(printJson);
  else printGroups(results);
  const { hits, total, isCut } = results;
  if (total === 0) note('Nothing was found. The archive holds the pages that query, run and ingest have read.');
  else if (hits.length < total || isCut) {
    note(
      `Showing ${hits.length} of ${isCut ? 'over ' : ''}${total} hits. Narrow the query, or give --limit or --group.`,
    );
  }
}

function printGroups({ hits, groups }: ArchiveResults): void {
  const shown = new Set(hits.map(({ group }) => group));
  for (const name of shown) {
    printLine(`${name} (${groups.find((group) => group.name === name)?.count})`);
    for (const { text, url, goneAt } of hits.filter(({ group }) => group === name)) {
      printLine(`  ${text}`);
      printLine(`    ${url}${goneAt === null ? '' : ` (as it was before ${goneAt.slice(0, 10)})`}`);
    }
  }
  const others = groups.filter(({ name }) => !shown.has(name)).slice(0, MAX_NAMED_GROUPS);
  if (others.length > 0) printLine(`Other groups: ${others.map(({ name, count }) => `${name} (${count})`).join(', ')}`);
}

async function index(_flags: unknown, command: Command): Promise<void> {
  const { updateSearchIndex } = await import('../../archive/search/indexer.js');
  const { indexed } = await withDatabase(command, (db) =>
    withProgress((progress) => updateSearchIndex(db, { progress })),
  );
  if (wantsJson(command)) printJson({ indexed });
  else printLine(indexed === 0 ? 'The index is up to date.' : `Indexed ${counted(indexed, 'page')}.`);
}
