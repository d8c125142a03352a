import { type Command, Option } from 'commander';
import type { Claim } from '../../domain/claim.js';
import type { ClaimRow } from '../../review/claim-rows.js';
import { addCommand, positiveInteger, wantsJson, withWorkspace } from '../command.js';
import { counted } from '../describe.js';
import { printJson, printLine } from '../output.js';
import { addFilterFlags, type FilterFlags, filterOf } from './review.js';

export function addReviewFileCommands(program: Command, review: Command): void {
  addFilterFlags(
    addCommand(
      review,
      'export <file>',
      'write candidates to a workbook (.xlsx or .csv) to decide in',
      'review export 待审.xlsx --within 敦煌市',
    ),
  ).action(async (file: string, flags: FilterFlags, command: Command) => {
    const { writeWorkbook } = await import('../../review/workbook.js');
    const count = await withWorkspace(command, (workspace) =>
      writeWorkbook(workspace, file, filterOf(workspace, flags)),
    );
    if (wantsJson(command)) printJson({ file, candidates: count });
    else
      printLine(
        `${counted(count, 'candidate')} written. Fill in 决定 with 接受, 拒绝 or 暂缓, then: toposcout review import "${file}"`,
      );
  });

  addCommand(review, 'import <file>', "carry out a workbook's decisions, all or none", 'review import 待审.xlsx')
    .option('--encoding <name>', 'of a CSV file, such as gbk (default: detected)')
    .action(async (file: string, { encoding }: { encoding?: string }, command: Command) => {
      const { readWorkbook } = await import('../../review/workbook.js');
      const { decide } = await import('../../review/decide.js');
      const { printDecisions } = await import('../review-output.js');
      await withWorkspace(command, async (workspace) => {
        const requests = await readWorkbook(workspace, file, encoding);
        if (requests.length > 0)
          printDecisions(
            workspace,
            decide(workspace, requests, undefined, { isBulk: true }).decisions,
            wantsJson(command),
          );
        else if (!wantsJson(command)) printLine(`${file} holds no new decision.`);
      });
    });

  addCommand(
    program,
    'claims',
    'export what the pages say, as CSV or with --json as JSON Lines',
    'claims --kind relation --out relations.csv',
  )
    .addOption(
      new Option('--kind <kind>', 'only this kind').choices(['mention', 'coordinate', 'relation', 'name', 'change']),
    )
    .option('--run <id>', 'only those that this run read first', positiveInteger)
    .option('--out <file>', 'where to write (default: standard output)')
    .action(async ({ kind, run, out }: { kind?: Claim['kind']; run?: number; out?: string }, command: Command) => {
      const { pipeline } = await import('node:stream/promises');
      const { CLAIM_COLUMNS, claimRows } = await import('../../review/claim-rows.js');
      const { csvChunks, writeWhole } = await import('../../gazetteer/tables/write-table.js');
      await withWorkspace(command, ({ db }) => {
        function* each<Item>(convert: (row: ClaimRow) => Item): Generator<Item> {
          for (const row of claimRows(db, { kind, runId: run })) yield convert(row);
        }
        const chunks = wantsJson(command)
          ? each((row) => `${JSON.stringify(row)}\n`)
          : csvChunks(
              CLAIM_COLUMNS,
              each((row) => Object.values(row).map((cell) => (typeof cell === 'boolean' ? String(cell) : cell))),
            );
        return out === undefined ? pipeline(chunks, process.stdout, { end: false }) : writeWhole(out, chunks);
      });
    });
}
