import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { expect, onTestFinished, test } from 'vitest';
import { buildProgram } from '../src/cli/program.js';
import { packageFile } from '../src/domain/package-files.js';
import { xlsxBytes } from '../src/gazetteer/tables/write-table.js';
import { openToposcout } from '../src/index.js';
import { serveSampleSite } from '../src/pipeline/sample-site.js';
import { SETTING_SPECS } from '../src/settings/settings.js';
import { runCli } from './support/cli.js';
import { scratchFolder } from './support/scratch.js';
import { html, serve } from './support/site.js';
import { starterDatabase } from './support/workspace.js';

const PAGES = [
  'README.md',
  'README.zh-CN.md',
  ...readdirSync(packageFile('docs')).flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : [])),
];

/** These never end, or need a trained model, a service or ids of their own. Their flags are checked; their own tests run them. */
const NOT_RUN =
  /^(serve|schedule|worker|train|classify|read) |^serve$|\.(model|filter|warc\.gz)\b|--queue|--searxng-url|^place (merge|split)|^undo|^history --batch|^pages export/;

const textOf = (page: string) => readFileSync(packageFile(page), 'utf8');

function examplesIn(page: string) {
  const blocks = textOf(page).match(/^```(?:sh|text)\n[^`]*^```/gm) ?? [];
  const lines = blocks.join('\n').matchAll(/^(?:\w+=\S+ )*toposcout (.*?)(?:\s+#.*| [<>] \S+)?$/gm);
  return [...lines].map(([, line]) => ({
    line,
    args: (line.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', '')),
  }));
}

function commandsUnder(command: Command): Command[] {
  return [command, ...command.commands.flatMap(commandsUnder)];
}

function parseOnly(args: string[]) {
  const program = buildProgram();
  for (const command of commandsUnder(program)) {
    command.exitOverride();
    if (command.commands.length === 0) command.action(() => {});
  }
  program.parse(args, { from: 'user' });
}

/** A folder with the files that the examples name, a gazetteer with candidates, and a loopback stand-in for the web. */
async function userFolder() {
  const cwd = scratchFolder();
  const site = await serveSampleSite();
  onTestFinished(site.close);
  const proxy = await serve({ '*': html('石桥村', '石桥村位于敦煌市东南5公里。') });
  const db = await starterDatabase(cwd);
  const scout = await openToposcout({ db, ...site.settings, threads: 1 });
  await scout.query('南京师范大学仙林宾馆');
  scout.close();
  cpSync(packageFile('data/sample-site'), join(cwd, 'saved-pages'), { recursive: true });
  const villages = ['仙林新村社区居委会', '青溪村委会', '石桥村委会'].map(
    (name, at) => `<tr><td>32011300700${at + 1}</td><td>${name}</td></tr>`,
  );
  const files = {
    'notice.html': html('公告', '青溪村更名为清溪村。'),
    'page.html': `<table>${villages.join('')}</table>`,
    'saved-pages/villages.html': `<table>${villages.join('')}</table>`,
    'places.kml': '<kml><Document><Placemark><name>青溪村</name></Placemark></Document></kml>',
    '地名.xlsx': await xlsxBytes('地名', ['名称', '上级', '经度', '纬度'], [['青溪村', '栖霞区', 118.9, 32.11]]),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const env = {
    ...{ HTTP_PROXY: proxy.origin, HTTPS_PROXY: proxy.origin, NO_PROXY: '127.0.0.1', TOPOSCOUT_DB: db },
    ...{
      TOPOSCOUT_SEARXNG_URL: site.origin,
      TOPOSCOUT_ALLOW_PRIVATE: '1',
      TOPOSCOUT_DELAY: '0',
      TOPOSCOUT_THREADS: '1',
    },
  };
  return { cwd, env };
}

// The Chinese README's examples are the English one's.
const withExamples = PAGES.filter((page) => page !== 'README.zh-CN.md' && examplesIn(page).length > 0);

test.each(withExamples)('the examples of %s work, in their order', async (page) => {
  const examples = examplesIn(page);
  for (const { args } of examples) parseOnly(args);
  const runnable = examples.filter(({ line }) => !NOT_RUN.test(line));
  const folder = runnable.length > 0 ? await userFolder() : null;
  for (const { line, args } of folder === null ? [] : runnable) {
    const { status, stderr } = await runCli(args, { ...(folder as { cwd: string }), input: '敦煌市东南25公里\n' });
    expect(status, `${line}\n${stderr}`).toBe(0);
  }
});

test('both READMEs give the same commands', () => {
  expect(examplesIn('README.zh-CN.md')).toEqual(examplesIn('README.md'));
});

test("the library's example runs", () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(packageFile(''), join(cwd, 'node_modules', 'toposcout'), 'junction');
  writeFileSync(join(cwd, 'example.mjs'), /```js\n([\s\S]*?)```/.exec(textOf('docs/library.md'))?.[1] ?? '');
  expect(execFileSync(process.execPath, ['example.mjs'], { cwd, encoding: 'utf8' })).toMatch(
    /青溪村[\s\S]*radiusMetres[\s\S]*甘肃省/,
  );
});

test("every command's help has an example that it accepts", () => {
  for (const command of commandsUnder(buildProgram())) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const lines = [...help.matchAll(/^ {2}toposcout (.*?)(?: [<>|] .*)?$/gm)].map(([, line]) => line);
    expect(lines, command.name()).not.toEqual([]);
    for (const line of lines)
      parseOnly((line.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, '')));
  }
});

test('every setting is documented with its default', () => {
  const rows = [...textOf('docs/configuration.md').matchAll(/^\| `(\w+)` *\| *(?:`(.*?)`)? *\|/gm)];
  const shown = (value: unknown) => (value === null || Array.isArray(value) ? undefined : String(value));
  expect(Object.fromEntries(rows.map(([, key, value]) => [key, value]))).toStrictEqual(
    Object.fromEntries(Object.entries(SETTING_SPECS).map(([key, spec]) => [key, shown(spec.default)])),
  );
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const targets = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(packageFile(join(dirname(page), target))))).toEqual([]);
});
