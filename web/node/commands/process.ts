import { type Command, Option } from 'commander';
import type { Audio } from '../../runtime/audio.ts';
import type { Core } from '../../runtime/core.ts';
import { InputError } from '../../runtime/input-error.ts';
import { levelsOf, pascalsPerUnit, scaleInPlace } from '../../runtime/levels.ts';
import { earsAlike, render } from '../../runtime/render.ts';
import { addAidOptions, aidHelp, type AidOptions, fittingFrom } from '../aid-options.ts';
import { writeWav } from '../audio/file.ts';
import { addDenoiserOptions, type DenoiserOptions, loadDenoiser } from '../denoisers.ts';
import {
  addLevelOptions,
  calibrationFrom,
  type LevelOptions,
  listenerFrom,
  listenerHelp,
  type ListenerOptions,
  pickOption,
  printJson,
} from '../options.ts';
import { readSound } from '../sound-input.ts';

interface Options extends ListenerOptions, LevelOptions, AidOptions, DenoiserOptions {
  aid?: string;
  implants?: boolean;
  loss: boolean;
  json?: boolean;
}

/** Just under 6 dB. */
const MOST_LOUDER = 1.99;

/** The gain, at most 1, at which `output` neither clips nor is much louder than `input`. */
function listeningGain(core: Core, input: Audio, output: Audio): number {
  const { rms, peak } = levelsOf(core, output);
  return rms === 0
    ? 1
    : Math.min(1, peak > 1 ? 0.999 / peak : 1, (MOST_LOUDER * levelsOf(core, input).rms) / rms);
}

async function processFile(core: Core, from: string, to: string, options: Options): Promise<void> {
  const { aid, implants, speed, lowering, maxOutput } = options;
  if (!aid && (speed ?? lowering ?? maxOutput))
    throw new InputError('--speed, --lowering and --max-output need --aid.');
  const listener = await listenerFrom(core, options);
  const input = await readSound(core, from);
  const denoiser = await loadDenoiser(options, input);
  const fitting = aid
    ? await fittingFrom(core, aid, listener, { speed, lowering, maxOutput })
    : undefined;
  const scale = pascalsPerUnit(core, input, calibrationFrom(options));
  const loss = options.loss ? listener : undefined;
  const output = await render(core, input, {
    denoiser,
    fitting,
    loss,
    implants,
    pascalsPerUnit: scale,
  });

  const gain = options.fullScale === undefined ? listeningGain(core, input, output) : 1;
  if (gain < 1) scaleInPlace(core, output, gain);
  if (!earsAlike(listener) && output.channels.length === 1)
    output.channels.push(...output.channels);
  await writeWav(to, output);

  const fullScaleDbSpl = core.pascalsToDbSpl(scale / gain);
  const turnedDownDb = fullScaleDbSpl - core.pascalsToDbSpl(scale);
  if (options.json) return printJson({ fullScaleDbSpl, turnedDownDb });
  const turned =
    gain < 1 ? `, turned down by ${turnedDownDb.toFixed(2)} dB for safe listening` : '';
  console.log(`Wrote ${to}${turned}. An RMS of 1.0 is ${fullScaleDbSpl.toFixed(2)} dB SPL.`);
}

export function addProcess(program: Command, core: Core): void {
  const command = program
    .command('process')
    .description('pass a sound through a denoiser, hearing aids and a hearing loss')
    .argument('<in>', 'WAV, FLAC, MP3 or Ogg')
    .argument('<out>', 'a 32-bit float WAV to write')
    .option('--listener <listener>', listenerHelp(core), 'normal')
    .addOption(pickOption())
    .option('--aid <aid>', aidHelp(core))
    .addOption(
      new Option('--implants', 'a cochlear-implant vocoder, in place of aids and loss').conflicts(
        'aid',
      ),
    )
    .option('--no-loss', "leave the simulator out, and write the aid's output");
  addLevelOptions(addAidOptions(addDenoiserOptions(command, 'reduce noise')), "input's")
    .option('--json', "print the output's calibration as JSON")
    .action((from: string, to: string, options: Options) => processFile(core, from, to, options));
}
