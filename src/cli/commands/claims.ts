import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import type { Claim } from '../../domain/claim.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { ClaimRow } from '../../review/claim-rows.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { counted } from '../describe.js';
import { positiveInteger } from '../option-values.js';
import { note } from '../output.js';
import { writeOutput } from '../write-output.js';

const KINDS: readonly Claim['kind'][] = ['mention', 'coordinate', 'relation', 'name', 'change'];

interface ClaimFlags {
  kind?: Claim['kind'];
  run?: number;
  out?: string;
}

export function addClaimsCommand(program: Command): void {
  addCommand(
    program,
    'claims',
    'export what the pages say, as CSV or JSON Lines',
    'claims --kind relation --out relations.csv',
  )
    .addOption(new Option('--kind <kind>', 'only this kind').choices(KINDS))
    .option('--run <id>', 'only those that this run read first', positiveInteger)
    .option('--out <file>', 'a .csv or .jsonl file (default: standard output)')
    .action(exportClaims);
}

function isJsonLines(out: string | undefined, command: Command): boolean {
  const extension = extname(out ?? '').toLowerCase();
  if (wantsJson(command) || extension === '.jsonl') return true;
  if (out === undefined || extension === '.csv') return false;
  throw new ToposcoutError('invalid', 'Give --out a file name that ends in .csv or .jsonl.');
}

async function exportClaims({ kind, run, out }: ClaimFlags, command: Command): Promise<void> {
  const asJson = isJsonLines(out, command);
  const { CLAIM_COLUMNS, claimRows } = await import('../../review/claim-rows.js');
  const { csvChunks } = await import('../../gazetteer/tables/write-table.js');
  let count = 0;
  await withWorkspace(command, ({ db }) => {
    function* each<Item>(convert: (row: ClaimRow) => Item): Generator<Item> {
      for (const row of claimRows(db, { kind, runId: run })) {
        count++;
        yield convert(row);
      }
    }
    const chunks = asJson
      ? each((row) => `${JSON.stringify(row)}\n`)
      : csvChunks(
          CLAIM_COLUMNS,
          each((row) => Object.values(row).map((cell) => (typeof cell === 'boolean' ? String(cell) : cell))),
        );
    return writeOutput(db, out, chunks);
  });
  if (out !== undefined) note(`Wrote ${counted(count, 'claim')} to ${out}.`);
}
