// The --denoiser option.
import { readFile, stat } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { DEFAULT_SETTINGS, DENOISERS, RANGES } from '../formats/settings.ts';
import { type Denoiser, type DenoiserName, METHODS } from '../runtime/denoising/methods.ts';
import type { Network } from '../runtime/denoising/network.ts';
import { InputError } from '../formats/input-error.ts';
import { pagePath } from './assets.ts';
import { loadOnnxRuntime } from './onnx-runtime.ts';
import { numberFrom } from './options.ts';
import type { SurveyedSound } from './sound-input.ts';

const CHOICES = `${DENOISERS.join(', ')}, or an ONNX file`;

export interface DenoiserOptions {
  denoiser?: string;
  strength?: number;
}

export function addDenoiserOptions(command: Command, purpose: string): Command {
  return command
    .option('--denoiser <denoiser>', `${purpose}: ${CHOICES}`)
    .option(
      '--strength <dB>',
      `the most that the denoiser turns anything down (default: ${DEFAULT_SETTINGS.strengthDb})`,
      numberFrom(...RANGES.strengthDb),
    );
}

export async function loadNetwork(path: string): Promise<Network> {
  const [{ Network }, { MOST_MODEL_MB }] = await Promise.all([
    import('../runtime/denoising/network.ts'),
    import('../runtime/denoising/contract.ts'),
  ]);
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile())
    throw new InputError(`There is no denoiser or file "${path}". Choose ${CHOICES}.`);
  if (file.size > MOST_MODEL_MB * 1e6)
    throw new InputError(`${path} is over the limit of ${MOST_MODEL_MB} MB.`);
  // A small young generation is collected often, which frees each call's arrays sooner.
  setFlagsFromString('--semi-space-growth-factor=1');
  return Network.load(await loadOnnxRuntime(), await readFile(path), 'wasm');
}

/** As it is, whatever the sound. */
export async function shippedDenoiser(
  name: DenoiserName,
  strengthDb = DEFAULT_SETTINGS.strengthDb,
): Promise<Denoiser | undefined> {
  if (name === 'none') return undefined;
  const { method, model } = METHODS[name];
  return { method, strengthDb, network: model && (await loadNetwork(pagePath(model.url))) };
}

/** The denoiser for `sound`, or without one, for a single microphone. */
export async function loadDenoiser(
  { denoiser = 'none', strength: strengthDb = DEFAULT_SETTINGS.strengthDb }: DenoiserOptions,
  sound?: SurveyedSound,
): Promise<Denoiser | undefined> {
  const needTwoEars = () => {
    if (sound?.channelCount === 2) return;
    throw new InputError(
      `${denoiser} compares the two ears, but this sound is mono. Choose wiener or neural.`,
    );
  };
  const name = DENOISERS.find((known) => known === denoiser.toLowerCase());
  if (!name) {
    const network = await loadNetwork(denoiser);
    if (network.contract.channels === 2) needTwoEars();
    return { method: network.contract.kind, strengthDb, network };
  }
  const suited = name === 'neural' && (sound?.oneMicrophone ?? true) ? 'monaural' : name;
  if (METHODS[suited].binaural) needTwoEars();
  return shippedDenoiser(suited, strengthDb);
}
