// The speech, in quiet or in noise, that a fitting is optimised on.
import { type Audio, channelAt } from '../runtime/audio.ts';
import type { Core } from '../runtime/core.ts';
import type { Denoiser } from '../runtime/denoising/methods.ts';
import { InputError } from '../formats/input-error.ts';
import { atMostStereo, levelsOf } from '../runtime/levels.ts';
import { checkFittingSpeech, FITTING_SECONDS, type FittingSound } from '../runtime/optimise.ts';
import { render } from '../runtime/render.ts';
import { pagePath } from './assets.ts';
import { readAudio } from './audio/file.ts';

export interface SoundOptions {
  speech?: string;
  noise?: string;
  snr?: number;
  denoiser?: Denoiser;
}

const SPEECH_DB_SPL = 65;
const DEFAULT_SNR_DB = 5;

/** One channel at 1 Pa RMS and the optimiser's rate, from the first sound in the file. */
function prepared(core: Core, audio: Audio): Float32Array<ArrayBuffer> {
  const { channels, rateHz } = atMostStereo(core, audio);
  const loudest = channels.toSorted((a, b) => core.levelsOf(b).energy - core.levelsOf(a).energy);
  const samples = channelAt(loudest, 0);
  const threshold = levelsOf(core, audio).peak / 100;
  const start = Math.max(
    0,
    samples.findIndex((x) => Math.abs(x) > threshold) - Math.round(rateHz / 10),
  );
  const part = samples.subarray(start, start + Math.round(FITTING_SECONDS * rateHz));
  const result = core.resampled(part, rateHz, core.fitRateHz);
  return core.mixed([result], [1 / (levelsOf(core, { rateHz, channels: [result] }).rms || 1)]);
}

export async function soundsFor(
  core: Core,
  method: string,
  options: SoundOptions,
): Promise<FittingSound[]> {
  const rateHz = core.fitRateHz;
  const speech = prepared(
    core,
    await readAudio(options.speech ?? pagePath('sounds/average-speech.mp3')),
  );
  checkFittingSpeech(core, { rateHz, channels: [speech] });
  const inNoise = async (file?: string): Promise<FittingSound> => {
    const recording = file ? await readAudio(file) : undefined;
    if (recording && levelsOf(core, recording).rms === 0) {
      throw new InputError(`The noise in ${file} is silent, so it cannot be set to an SNR.`);
    }
    const noise = recording ? prepared(core, recording) : new Float32Array();
    const noiseDbSpl = SPEECH_DB_SPL - (options.snr ?? DEFAULT_SNR_DB);
    const levels = {
      talkerDbSpl: SPEECH_DB_SPL,
      cleanDbSpl: SPEECH_DB_SPL,
      noiseDbSpl,
      remoteMicrophone: false,
    };
    const mixes = core.mixLoops(
      [speech, speech, noise, noise, speech, speech],
      levels,
      speech.length,
      rateHz,
    );
    const mono = (channels: Audio['channels']): Audio => ({
      rateHz,
      channels: channels.slice(0, 1),
    });
    const heard = await render(core, mono(mixes.open), {
      denoiser: options.denoiser,
      pascalsPerUnit: 1,
    });
    return { clean: mono(mixes.clean), heard };
  };
  if (options.noise) return [await inNoise(options.noise)];
  // The thesis's general fittings see only quiet; ours must also serve in noise, as must any that
  // is made for a denoiser.
  const forNoise = options.denoiser ?? ['dhasp', 'dhasp-compressive'].includes(method);
  return [await inNoise(), ...(forNoise ? [await inNoise(pagePath('sounds/steady.mp3'))] : [])];
}
