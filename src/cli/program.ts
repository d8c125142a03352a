import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { packageFile } from '../domain/package-files.js';
import { addCommand } from './command.js';
import { addExtractCommands } from './commands/extract.js';
import { addFileCommands } from './commands/files.js';
import { addGazetteerCommands } from './commands/gazetteer.js';
import { addGraphCommands } from './commands/graph.js';
import { addIngestCommands } from './commands/ingest.js';
import { addLocateCommands } from './commands/locate.js';
import { addMaintenanceCommands } from './commands/maintenance.js';
import { addMapCommands } from './commands/maps.js';
import { addPageCommands } from './commands/pages.js';
import { addQueryCommands } from './commands/query.js';
import { addReviewCommands } from './commands/review.js';
import { addReviewFileCommands } from './commands/review-files.js';
import { addRuleCommands } from './commands/rules.js';
import { addServeCommands } from './commands/serve.js';
import { addSetUpCommands } from './commands/set-up.js';
import { addTaggerCommands } from './commands/tagger.js';
import { addSettings } from './settings.js';

/** Command files import the library inside their actions, so that a command loads only what it uses. */
export function buildProgram(): Command {
  const { version } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as { version: string };
  const program = new Command('toposcout')
    .description('Keeps a gazetteer of Chinese place names current from the web.')
    .version(version)
    .option('--json', 'print JSON Lines instead of tables')
    .option('--config <path>', 'a JSON file of settings (default: toposcout.json, if there is one)')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', '\nExample:\n  toposcout demo\n  toposcout query "莫高窟+东南"');
  addSettings(program, ['db']);
  addQueryCommands(program);
  addReviewFileCommands(program, addReviewCommands(program));
  addServeCommands(program);
  addGazetteerCommands(program);
  addFileCommands(program);
  addMaintenanceCommands(program);
  addIngestCommands(program);
  addMapCommands(program);
  addSetUpCommands(program);
  addExtractCommands(program);
  addLocateCommands(program);
  addRuleCommands(program);
  addPageCommands(program);
  const train = addCommand(
    program,
    'train',
    'train a model of your own',
    'train tagger sentences.jsonl --out my.model',
  );
  addTaggerCommands(program, train);
  addGraphCommands(program, train);
  return program;
}
