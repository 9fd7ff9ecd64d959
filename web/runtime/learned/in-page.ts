// The shipped predictor in a worker of the page, for sounds that have no clean version.
import type { Words } from '#core';
import type { Settings } from '../../formats/settings.ts';
import { fetchAsset } from '../assets.ts';
import type { Core } from '../core.ts';
import { runtime } from '../denoising/backends.ts';
import type { NoPrediction, Playback, Predictor } from '../predictor.ts';
import { Recent } from '../recent.ts';
import type { Comparison } from '../score.ts';
import { LearnedModel, SHIPPED_PREDICTOR } from './model.ts';

export type Estimated = Words | NoPrediction | 'noSpeech';

const loaded = new Recent<LearnedModel>(1);

export function shippedModel(): Promise<LearnedModel> {
  return loaded.get(SHIPPED_PREDICTOR, async () => {
    const [ort, file] = await Promise.all([runtime('wasm'), fetchAsset(SHIPPED_PREDICTOR)]);
    return LearnedModel.load(ort, new Uint8Array(file));
  });
}

export async function estimateWords(core: Core, sounds: Comparison): Promise<Estimated> {
  const found = await (await shippedModel()).estimate(core, { ...sounds, reference: undefined });
  if (!found) return 'tooShort';
  return found.hasSpeech ? core.withSpread(found.percent) : 'noSpeech';
}

const estimates = new Recent<Estimated>(64);

export function estimatePlayback(
  core: Core,
  predictor: Predictor,
  settings: Settings,
  source: Playback,
): Promise<Estimated> {
  return estimates.get([settings, source], async () => {
    const sounds = await predictor.atEars(settings, source);
    return typeof sounds === 'string' ? sounds : estimateWords(core, sounds);
  });
}
