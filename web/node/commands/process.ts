import type { FileHandle } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import type { Listener } from '../../formats/listener.ts';
import type { Core } from '../../runtime/core.ts';
import { InputError } from '../../formats/input-error.ts';
import { LevelMeter, type Levels, pascalsPerUnit } from '../../runtime/levels.ts';
import { earsAlike, rendered } from '../../runtime/render.ts';
import { addAidOptions, aidHelp, type AidOptions, fittingFrom } from '../aid-options.ts';
import { rewriteSamples, writeSamples } from '../audio/wav-output.ts';
import { addDenoiserOptions, type DenoiserOptions, loadDenoiser } from '../denoisers.ts';
import { replaceFile } from '../replace-file.ts';
import {
  addLevelOptions,
  calibrationFrom,
  type LevelOptions,
  listenerFrom,
  listenerHelp,
  type ListenerOptions,
  pickOption,
} from '../options.ts';
import { printJson } from '../output.ts';
import { type SurveyedSound, withStream } from '../sound-input.ts';

interface Options extends ListenerOptions, LevelOptions, AidOptions, DenoiserOptions {
  aid?: string;
  implants?: boolean;
  loss: boolean;
  json?: boolean;
}

/** Just under 6 dB. */
const MOST_LOUDER = 1.99;

/** The gain, at most 1, at which `output` neither clips nor is much louder than `input`. */
function listeningGain(input: Levels, { rms, peak }: Levels): number {
  return rms === 0 ? 1 : Math.min(1, peak > 1 ? 0.999 / peak : 1, (MOST_LOUDER * input.rms) / rms);
}

/** Returns the input's pascals per unit, and the gain by which the output was turned down. */
async function processInto(
  file: FileHandle,
  core: Core,
  input: SurveyedSound,
  listener: Listener,
  options: Options,
) {
  const { aid, implants, speed, lowering, maxOutput } = options;
  const scale = pascalsPerUnit(core, input, calibrationFrom(options));
  const output = rendered(core, input, {
    denoiser: await loadDenoiser(options, input),
    fitting: aid
      ? await fittingFrom(core, aid, listener, { speed, lowering, maxOutput })
      : undefined,
    loss: options.loss ? listener : undefined,
    implants,
    pascalsPerUnit: scale,
  });
  const meter = new LevelMeter(core);
  await writeSamples(file, {
    ...output,
    channelCount: earsAlike(listener) ? output.channelCount : 2,
    async *pieces() {
      for await (const piece of output.pieces()) {
        for (const samples of piece) meter.add(samples);
        yield piece;
      }
    },
  });
  // Only the whole output says how far it must be turned down.
  const gain = options.fullScale === undefined ? listeningGain(input, meter.levels) : 1;
  if (gain < 1) await rewriteSamples(file, (samples) => core.mixed([samples], [gain]));
  return { scale, gain };
}

async function processFile(core: Core, from: string, to: string, options: Options): Promise<void> {
  if (!options.aid && (options.speed ?? options.lowering ?? options.maxOutput))
    throw new InputError('--speed, --lowering and --max-output need --aid.');
  const listener = await listenerFrom(core, options);
  const { scale, gain } = await replaceFile(to, (file) =>
    withStream(core, from, (input) => processInto(file, core, input, listener, options)),
  );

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
