import { type Command, InvalidArgumentError } from 'commander';
import type { Datum } from '../../domain/location.js';
import { FIELD_ROLES, type FieldRole } from '../../rules/roles.js';
import type { RecordRule } from '../../rules/rule.js';
import { FETCH_SETTINGS } from '../../settings/crawl.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand, wantsJson } from '../command.js';
import { counted } from '../describe.js';
import { readOnePage } from '../one-page.js';
import { datumOption, encodingOption } from '../option-values.js';
import { note, printJson, printLine, printTable } from '../output.js';
import { addSettings } from '../settings.js';
import { withDatabase } from '../with-database.js';

const SHOWN_RECORDS = 5;

type Pair = [key: string, value: string];

interface LearnFlags {
  sample: string;
  field?: Pair[];
  role?: Pair[];
  list?: boolean;
  next?: string;
  datum?: Datum;
  replace?: boolean;
  encoding?: string;
}

export function addRuleLearnCommand(rules: Command): void {
  const command = addCommand(
    rules,
    'learn <name>',
    'learn a rule from values marked on a sample page; again, to refine it',
    'rules learn hotels --sample hotel.html --field name=栖霞山庄 --field address=栖霞街88号',
    'rules learn hotels --sample other.html --field name=江畔客栈 --field address=',
    'rules learn towns --sample list.html --field name=龙潭街道 --field villages.name=陈店村',
  )
    .requiredOption('--sample <source>', 'the file or URL of the sample page')
    .option('--field <key=value>', 'a value as the page shows it; none if the page lacks it (repeatable)', pairs)
    .option('--role <key=role>', `what a field means: ${FIELD_ROLES.join(', ')} or none (repeatable)`, pairs)
    .option('--list', 'the marks are an entry of a list (default: told from the page)')
    .option('--no-list', 'the page holds one record')
    .option('--next <text>', "the text of the link to a list's next page, where it is not a usual one")
    .addOption(datumOption("of the site's coordinates"))
    .option('--replace', 'start afresh instead of refining the rule of this name')
    .addOption(encodingOption('the file'))
    .action(learn);
  addSettings(command, keysOf(FETCH_SETTINGS));
}

function pairs(text: string, earlier: Pair[] = []): Pair[] {
  const at = text.search(/[=＝]/);
  if (at < 1) throw new InvalidArgumentError('Give a key, an equals sign and a value, such as name=栖霞山庄.');
  return [...earlier, [text.slice(0, at).trim(), text.slice(at + 1).trim()]];
}

async function learn(name: string, flags: LearnFlags, command: Command): Promise<void> {
  const [{ teachRule }, { findRule }, { compileRule }, { fieldKeys, flatRows, plainRecords }] = await Promise.all([
    import('../../rules/teach.js'),
    import('../../rules/store.js'),
    import('../../rules/apply.js'),
    import('../../rules/records.js'),
  ]);
  await withDatabase(command, async (db, settings) => {
    const [fetched, page] = await readOnePage(flags.sample, settings, flags.encoding);
    const isRefined = !flags.replace && findRule(db, name) !== null;
    const marks = (flags.field ?? []).map(([key, value]) => ({ key, value: value || null }));
    const roles = (flags.role ?? []).map(([key, role]) => [key, role === 'none' ? null : (role as FieldRole)]);
    const rule = teachRule(db, name, [{ page: fetched, marks }], {
      list: flags.list,
      roles: Object.fromEntries(roles),
      datum: flags.datum,
      next: flags.next === undefined ? undefined : { value: flags.next },
      replace: flags.replace,
    });
    const { records, nextUrls } = compileRule(rule)(page);
    if (wantsJson(command))
      return printJson({ rule: name, source: flags.sample, records: plainRecords(rule, records) });

    const rows = flatRows(rule, records);
    const count = counted(rows.length, 'record');
    printLine(`${isRefined ? 'Refined' : 'Learnt'} the rule "${name}". It reads ${count} on the sample:`);
    printTable(fieldKeys(rule), rows.slice(0, SHOWN_RECORDS));
    if (rows.length > SHOWN_RECORDS) printLine('…');
    if (nextUrls.length > 0) printLine(`Next page: ${nextUrls[0]}`);
    const given = rolesOf(rule);
    if (given.includes('name')) printLine(`Crawls and ingest now make claims of its fields (${given.join(', ')}).`);
    else note('No field has the role "name", so the rule makes no claims. Give one with --role KEY=name.');
  });
}

function rolesOf({ fields, lists }: RecordRule): FieldRole[] {
  return [...new Set([...fields.flatMap(({ role }) => role ?? []), ...lists.flatMap(rolesOf)])];
}
