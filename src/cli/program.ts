import { Command } from 'commander';
import { packageVersion } from '../domain/package-files.js';
import { addCommand } from './command.js';
import { addBackupCommand } from './commands/backup.js';
import { addClaimsCommand } from './commands/claims.js';
import { addDatasetCommands } from './commands/datasets.js';
import { addExportCommand } from './commands/export.js';
import { addExtractCommand } from './commands/extract.js';
import { addGraphCommands } from './commands/graph.js';
import { addGraphTrainingCommands } from './commands/graph-training.js';
import { addHistoryCommands } from './commands/history.js';
import { addImportCommand } from './commands/import.js';
import { addIngestCommand } from './commands/ingest.js';
import { addLocateCommand } from './commands/locate.js';
import { addLookupCommand } from './commands/lookup.js';
import { addMaintenanceCommands } from './commands/maintenance.js';
import { addMapsCommand } from './commands/maps.js';
import { addPageCommands } from './commands/pages.js';
import { addPlaceCommands } from './commands/place.js';
import { addQueryCommands } from './commands/query.js';
import { addReviewCommands } from './commands/review.js';
import { addRuleCommands } from './commands/rules.js';
import { addServeCommand } from './commands/serve.js';
import { addSetUpCommands } from './commands/set-up.js';
import { addTagCommand, addTaggerTrainingCommand } from './commands/tagger.js';
import { addWorkerCommand } from './commands/worker.js';
import { addSettings } from './settings.js';

const COMMAND_GROUPS = {
  'Finding places:': [addQueryCommands, addMaintenanceCommands, addIngestCommand, addMapsCommand],
  'Reviewing:': [addServeCommand, addReviewCommands],
  'The gazetteer:': [addLookupCommand, addPlaceCommands, addImportCommand, addExportCommand, addHistoryCommands],
  'Reading texts and pages:': [
    addTagCommand,
    addLocateCommand,
    addExtractCommand,
    addRuleCommands,
    addPageCommands,
    addClaimsCommand,
  ],
  'Models and data sets:': [addTrainCommands, addGraphCommands, addDatasetCommands],
  'Upkeep:': [addSetUpCommands, addBackupCommand, addWorkerCommand],
};

/** Command files import the library inside their actions, so that a command loads only what it uses. */
export function buildProgram(): Command {
  const version = packageVersion();
  const program = new Command('toposcout')
    .description('Keeps a gazetteer of Chinese place names current from the web.')
    .version(version)
    .option('--json', 'print JSON Lines instead of tables')
    .option('--config <path>', 'a JSON file of settings (default: toposcout.json, if there is one)')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', '\nExample:\n  toposcout demo\n  toposcout query "莫高窟+东南"');
  addSettings(program, ['db']);
  for (const [heading, adders] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program);
  }
  return program.helpCommand(true);
}

function addTrainCommands(program: Command): void {
  const train = addCommand(
    program,
    'train',
    'train a model of your own',
    'train tagger sentences.jsonl --out my.model',
  );
  addTaggerTrainingCommand(train);
  addGraphTrainingCommands(train);
}
