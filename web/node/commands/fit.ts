import { type Command, Option } from 'commander';
import type { Core } from '../../runtime/core.ts';
import { InputError } from '../../formats/input-error.ts';
import { findRow } from '../../runtime/tables.ts';
import { addAidOptions, aidHelp, type AidOptions, fittingFrom } from '../aid-options.ts';
import { addDenoiserOptions, type DenoiserOptions, loadDenoiser } from '../denoisers.ts';
import {
  listenerFrom,
  listenerHelp,
  type ListenerOptions,
  numberFrom,
  pickOption,
} from '../options.ts';
import { note, printJson, printTable } from '../output.ts';

interface Options extends ListenerOptions, AidOptions, DenoiserOptions {
  method: string;
  speech?: string;
  noise?: string;
  snr?: number;
  json?: boolean;
  csv?: boolean;
}

async function fit(core: Core, options: Options): Promise<void> {
  const { method, speech, noise, snr } = options;
  if (snr !== undefined && !noise) throw new InputError('--snr needs --noise.');
  if ((speech ?? noise ?? options.denoiser) && findRow(core.objectiveNames(), method) < 0) {
    note('only the dhasp methods use --speech, --noise and --denoiser.');
  }
  const listener = await listenerFrom(core, options);
  const denoiser = await loadDenoiser(options);
  const fitting = await fittingFrom(core, method, listener, { ...options, denoiser });
  // The formulas leave binary fractions such as 12.499999999999998.
  if (options.json)
    return printJson(
      JSON.parse(JSON.stringify({ version: 1, ...fitting }), (_, x: unknown) =>
        typeof x === 'number' ? Math.round(x * 100) / 100 : x,
      ),
    );

  const { formatGainTable, gainRows } = await import('../../formats/gain-table.ts');
  if (options.csv) return void process.stdout.write(formatGainTable(fitting));
  for (const side of ['right', 'left'] as const) {
    const ear = fitting[side];
    const rows = gainRows(ear).filter(([dbSpl]) => ear.compression ?? dbSpl === 65);
    console.log(`${side} ear, gain in dB`);
    printTable([
      ['  Hz', ear.frequenciesHz],
      ...rows.map(([dbSpl, gains]): [string, number[]] => [`  speech at ${dbSpl} dB SPL`, gains]),
    ]);
  }
}

export function addFit(program: Command, core: Core): void {
  const command = program
    .command('fit')
    .description("prescribe or optimise a hearing aid's gains")
    .option('--listener <listener>', listenerHelp(core), 'normal')
    .addOption(pickOption())
    .option('--method <method>', aidHelp(core), 'nal-r')
    .option('--speech <file>', 'clean speech to optimise on, instead of the shipped voices')
    .option('--noise <file>', 'optimise for this noise')
    .option('--snr <dB>', 'the SNR in that noise (default: 5)', numberFrom(-20, 60));
  addAidOptions(addDenoiserOptions(command, 'optimise behind it'))
    .addOption(new Option('--json', 'print a file that --aid reads').conflicts('csv'))
    .option('--csv', 'print a gain table')
    .action((options: Options) => fit(core, options));
}
