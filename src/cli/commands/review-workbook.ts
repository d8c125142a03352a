import type { Command } from 'commander';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { counted } from '../describe.js';
import { encodingOption } from '../option-values.js';
import { printJson, printLine } from '../output.js';
import { addFilterFlags, type FilterFlags, filterOf } from '../queue-filter.js';

export function addWorkbookCommands(review: Command): void {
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
        `${counted(count, 'candidate')} written. Fill in 决定 with 采纳, 驳回 or 暂缓, then: toposcout review import "${file}"`,
      );
  });

  addCommand(review, 'import <file>', "carry out a workbook's decisions, all or none", 'review import 待审.xlsx')
    .addOption(encodingOption('a CSV file'))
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
}
