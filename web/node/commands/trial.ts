import { type Command, Option } from 'commander';
import type { Core } from '../../runtime/core.ts';
import { TABLE_NAMES } from '../../trial/analysis/table-names.ts';
import selfFitting from '../../trial/studies/self-fitting.json' with { type: 'json' };
import simulatedLoss from '../../trial/studies/simulated-loss.json' with { type: 'json' };
import threeMethods from '../../trial/studies/three-methods.json' with { type: 'json' };
import { numberFrom } from '../options.ts';
import type * as Actions from '../trial/actions.ts';

const EXAMPLES = {
  'self-fitting': selfFitting,
  'three-methods': threeMethods,
  'simulated-loss': simulatedLoss,
};
const STUDY = ['<study>', 'the study file'] as const;
const FOLDER = ['<folder>', "the study's data folder"] as const;
const DATA = ['--data <folder>', "the study's data folder"] as const;
const AS_JSON = ['--json', 'print it as JSON'] as const;

/** An action gets `first`, and then the command's arguments and options. */
function action(name: keyof typeof Actions, ...first: unknown[]) {
  return async (...given: unknown[]) => {
    const actions = await import('../trial/actions.ts');
    await (actions[name] as (...all: unknown[]) => Promise<void>)(...first, ...given);
  };
}

export function addTrial(program: Command, core: Core): void {
  const trial = program
    .command('trial')
    .description('prepare a remote study, and read its results');
  const command = (name: string, description: string) =>
    trial.command(name).description(description);

  command('new', 'write a working example study')
    .argument(...STUDY)
    .addOption(
      new Option('--example <name>', 'which')
        .choices(Object.keys(EXAMPLES))
        .default('self-fitting'),
    )
    .action((path: string, { example }: { example: keyof typeof EXAMPLES }) =>
      action('writeExample')(path, EXAMPLES[example]),
    );
  command('check', 'check a study file and its sounds')
    .argument(...STUDY)
    .option(...AS_JSON)
    .action(action('check', core));
  command('schema', "print the study file's JSON Schema").action(action('printSchema'));
  command('pilot', 'add simulated listeners through the real server, and report')
    .argument(...STUDY)
    .requiredOption('--participants <n>', 'how many', numberFrom(1, 100_000, { whole: true }))
    .requiredOption(...DATA)
    .option(...AS_JSON)
    .action(action('runPilot', core));
  command('report', 'print progress, flags and outcomes')
    .argument(...FOLDER)
    .option('--exclude <flags>', 'leave out anyone with these flags, parted by commas')
    .option(...AS_JSON)
    .action(action('report'));
  command('export', 'print results as CSV')
    .argument(...FOLDER)
    .addOption(new Option('--table <name>', 'which').choices(TABLE_NAMES).default('answers'))
    .action(action('exportTable'));
  command('import', "add participants' downloads, or results exported from JATOS")
    .argument('<files...>')
    .requiredOption(...DATA)
    .option('--study <file>', 'the study file, if the folder is new')
    .action(action('importFiles', core));
  command('delete', "delete a participant's results, as if they had withdrawn")
    .argument(...FOLDER)
    .argument('<participant>', 'their id')
    .action(action('deleteRun'));
  command('backup', 'copy the results, even while the server runs')
    .argument(...FOLDER)
    .argument('<file>', 'the SQLite file to write')
    .action(action('backUp'));
  command('jatos', 'write a study as a JATOS archive')
    .argument(...STUDY)
    .argument('<archive>', 'the .jzip file to write')
    .action(action('writeJatos', core));
  command('render', 'write each sentence as it reached the ear, with a manifest')
    .argument(...STUDY)
    .requiredOption(...DATA)
    .requiredOption('--out <folder>', 'where to write them')
    .action(action('renderSentences', core));
}
