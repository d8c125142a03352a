import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { ToposcoutError } from '../../domain/errors.js';
import { addCommand, wantsJson } from '../command.js';
import { note, printJson, printLine, printTable } from '../output.js';
import { withDatabase } from '../with-database.js';
import { writeOutput } from '../write-output.js';
import { addRuleApplyCommand } from './rules-apply.js';
import { addRuleLearnCommand } from './rules-learn.js';

export function addRuleCommands(program: Command): void {
  const rules = addCommand(
    program,
    'rules',
    'teach the template of a site by example, and read its pages',
    'rules learn villages --sample page.html --field name=仙林新村社区 --field code=320113007001',
    'rules apply villages saved-pages/',
  );
  addRuleLearnCommand(rules);
  addRuleApplyCommand(rules);
  addCommand(rules, 'list', 'list the stored rules', 'rules list').action(list);
  addCommand(
    rules,
    'export <name>',
    "write a rule's file, to edit or share",
    'rules export villages --out villages.json',
  )
    .option('--out <file>', 'where to write it (default: standard output)')
    .action(exportRule);
  addCommand(rules, 'import <file>', 'store the rule in a file', 'rules import villages.json --replace')
    .option('--name <name>', 'store it under another name')
    .option('--replace', 'write over the stored rule of that name')
    .action(importRule);
  addCommand(rules, 'delete <name>', 'delete a rule and its samples', 'rules delete villages').action(remove);
}

async function list(_flags: unknown, command: Command): Promise<void> {
  const [{ listRules }, { fieldKeys }] = await Promise.all([
    import('../../rules/store.js'),
    import('../../rules/records.js'),
  ]);
  const rows = (await withDatabase(command, listRules)).map(({ rule, samples, updatedAt }) => ({
    name: rule.name,
    list: rule.each.length > 0,
    fields: fieldKeys(rule),
    pages: rule.pages,
    samples,
    updatedAt,
  }));
  if (wantsJson(command)) rows.forEach(printJson);
  else if (rows.length === 0) printLine('There are no rules yet. Teach one with: toposcout rules learn');
  else {
    printTable(
      ['Rule', 'Reads', 'Fields', 'Samples', 'Pages'],
      rows.map((row) => [
        row.name,
        row.list ? 'a list' : 'one record',
        row.fields.join(', '),
        row.samples,
        row.pages.join(', '),
      ]),
    );
  }
}

async function exportRule(name: string, { out }: { out?: string }, command: Command): Promise<void> {
  const [{ getRule }, { formatRule }] = await Promise.all([
    import('../../rules/store.js'),
    import('../../rules/rule.js'),
  ]);
  await withDatabase(command, (db) => {
    const text = formatRule(getRule(db, name));
    return out === undefined && wantsJson(command) ? printJson(JSON.parse(text)) : writeOutput(db, out, [text]);
  });
  if (out !== undefined) note(`Wrote ${out}. After editing it: toposcout rules import "${out}" --replace`);
}

async function importRule(file: string, flags: { name?: string; replace?: boolean }, command: Command): Promise<void> {
  const [{ findRule, saveRule }, { parseRule }, { decodeText }] = await Promise.all([
    import('../../rules/store.js'),
    import('../../rules/rule-file.js'),
    import('../../text/decode.js'),
  ]);
  const parsed = parseRule(decodeText(readFileSync(file)), file);
  const rule = { ...parsed, name: flags.name ?? parsed.name };
  await withDatabase(command, (db) => {
    if (!flags.replace && findRule(db, rule.name) !== null) {
      throw new ToposcoutError(
        'conflict',
        `There is a rule "${rule.name}" already. Give --replace, or another --name.`,
      );
    }
    saveRule(db, rule);
  });
  if (wantsJson(command)) printJson({ rule: rule.name });
  else printLine(`Stored the rule "${rule.name}".`);
}

async function remove(name: string, _flags: unknown, command: Command): Promise<void> {
  const { deleteRule } = await import('../../rules/store.js');
  await withDatabase(command, (db) => deleteRule(db, name));
  if (wantsJson(command)) printJson({ deleted: name });
  else printLine(`Deleted the rule "${name}".`);
}
