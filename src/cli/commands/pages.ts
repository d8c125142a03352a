import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { Database } from '../../db/database.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { Page } from '../../page/page.js';
import { FETCH_SETTINGS } from '../../settings/crawl.js';
import { keysOf, type Settings } from '../../settings/settings.js';
import { addCommand, wantsJson } from '../command.js';
import { counted } from '../describe.js';
import { readOnePage } from '../one-page.js';
import { encodingOption, worldDate } from '../option-values.js';
import { note, printJson, printLine, printTable } from '../output.js';
import { withProgress } from '../progress.js';
import { addSettings } from '../settings.js';
import { withDatabase } from '../with-database.js';
import { writeOutput } from '../write-output.js';
import { addPageSearchCommands } from './pages-search.js';

interface PruneFlags {
  before?: string;
  site?: string;
  superseded?: boolean;
  all?: boolean;
  dryRun?: boolean;
  compact?: boolean;
}

export function addPageCommands(program: Command): void {
  const pages = addCommand(program, 'pages', 'search, export and prune the archived pages', 'pages search 地址:仙林');
  addPageSearchCommands(pages);

  const exporting = addCommand(
    pages,
    'export <page>',
    'write a page as XML with an inferred DTD; give an archived URL or id, a file or any URL',
    'pages export https://example.com/hotels/1.html --out hotel.xml',
  )
    .option('--out <file>', 'where to write it (default: standard output)')
    .action(exportPage);
  const tabling = addCommand(
    pages,
    'tables <page...>',
    'map XML documents to relational SQLite tables',
    'pages tables places.kml --out places.sqlite',
  )
    .requiredOption('--out <file>', 'the SQLite file to write')
    .action(writeDocumentTables);
  for (const command of [exporting, tabling]) {
    command.addOption(encodingOption('the files'));
    addSettings(command, keysOf(FETCH_SETTINGS));
  }

  addCommand(pages, 'prune', 'remove stored pages that are no evidence', 'pages prune --before 2025 --dry-run')
    .option('--before <date>', 'pages last seen before this day, month or year', worldDate)
    .option('--site <domain>', 'pages of this site; "local" for files')
    .option('--superseded', 'copies that their address no longer serves')
    .option('--all', 'every page that is no evidence')
    .option('--dry-run', 'only count them')
    .option('--compact', 'then shrink the file, which otherwise keeps the space for new pages')
    .action(prune);
}

/** The archived copy where there is one, so that no network is needed. */
async function pageNamed(db: Database, settings: Settings, name: string, encoding?: string): Promise<Page> {
  const [{ archivedPageAt }, { archivedPage }, { readPage }] = await Promise.all([
    import('../../archive/find.js'),
    import('../../archive/store.js'),
    import('../../page/read.js'),
  ]);
  const isId = /^\d+$/.test(name) && !existsSync(name);
  const archived = isId ? archivedPage(db, Number(name)) : archivedPageAt(db, URL.parse(name)?.href ?? name);
  if (archived !== null) return readPage(archived);
  if (isId)
    throw new ToposcoutError('not-found', `The archive has no page ${name}. Find one with: toposcout pages search`);
  return (await readOnePage(name, settings, encoding))[1];
}

async function exportPage(
  name: string,
  { out, encoding }: { out?: string; encoding?: string },
  command: Command,
): Promise<void> {
  const { exportXml } = await import('../../page/xml-export.js');
  await withDatabase(command, async (db, settings) => {
    const { tree } = await pageNamed(db, settings, name, encoding);
    await writeOutput(db, out, [exportXml(tree)]);
  });
  if (out !== undefined) note(`Wrote ${out}.`);
}

async function writeDocumentTables(
  names: string[],
  { out, encoding }: { out: string; encoding?: string },
  command: Command,
): Promise<void> {
  const [{ addDocumentRows }, { TableSet }, { writeTables }] = await Promise.all([
    import('../../rules/tables/rows.js'),
    import('../../rules/tables/table-set.js'),
    import('../../rules/tables/write-sqlite.js'),
  ]);
  const tables = new TableSet();
  await withDatabase(command, async (db, settings) => {
    const documents: Page[] = [];
    for (const name of names) documents.push(await pageNamed(db, settings, name, encoding));
    const other = documents.findIndex(
      ({ format, tree }) => format === 'text' || tree.every(({ tag }) => tag[0] === '#'),
    );
    if (other >= 0) throw new ToposcoutError('invalid', `${names[other]} holds no elements. Give an XML document.`);
    addDocumentRows(
      tables,
      documents.map(({ tree }) => tree),
    );
  });
  writeTables(out, tables.tables);
  const written = tables.tables.map(({ name, rows, columns }) => ({
    table: name,
    rows: rows.length,
    columns: [...columns.values()],
  }));
  if (wantsJson(command)) written.forEach(printJson);
  else
    printTable(
      ['Table', 'Rows', 'Columns'],
      written.map(({ table, rows, columns }) => [table, rows, columns.join(', ')]),
    );
}

async function prune({ all, compact, ...choice }: PruneFlags, command: Command): Promise<void> {
  if (!all && choice.before === undefined && choice.site === undefined && !choice.superseded) {
    throw new ToposcoutError('invalid', 'Say which pages to remove: --before, --site, --superseded or --all.');
  }
  const [{ compactDatabase, pruneArchive }, { siteOf }] = await Promise.all([
    import('../../archive/prune.js'),
    import('../../archive/store.js'),
  ]);
  const site = choice.site && siteOf(choice.site.includes('://') ? choice.site : `http://${choice.site}`);
  const result = await withDatabase(command, async (db) => {
    const counts = await withProgress((progress) => pruneArchive(db, { ...choice, site, progress }));
    if (compact && !choice.dryRun) compactDatabase(db);
    return counts;
  });
  if (wantsJson(command)) return printJson({ ...result, dryRun: choice.dryRun === true });
  const pages = `${counted(result.pruned, 'page')} (${(result.bytes / 1e6).toFixed(1)} MB)`;
  printLine(`${choice.dryRun ? 'Would remove' : 'Removed'} ${pages}; ${result.kept} kept as evidence.`);
}
