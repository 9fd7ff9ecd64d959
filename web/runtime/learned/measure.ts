// The learned predictor as a measure.
import type { Core } from '../core.ts';
import type { Models } from '../model-measures.ts';
import { aligned } from '../recognition/assessment.ts';
import type { Comparison } from '../score.ts';
import { LearnedModel, SHIPPED_PREDICTOR } from './model.ts';

const loaded = new WeakMap<Models, Promise<LearnedModel>>();

async function load(models: Models): Promise<LearnedModel> {
  const file = await (models.predictor?.() ?? models.shipped(SHIPPED_PREDICTOR));
  return LearnedModel.load(await models.runtime(), file);
}

export async function learnedScore(
  core: Core,
  sounds: Comparison,
  models: Models,
  remark?: (text: string) => void,
) {
  const model = loaded.get(models) ?? load(models);
  loaded.set(models, model);
  const extras = { traits: models.traits, recogniser: () => models.recogniser() };
  const found = await (await model).estimate(core, { ...sounds, ...aligned(core, sounds) }, extras);
  if (!found) return [];
  if (found.hasSpeech) return [found.percent];
  remark?.('No speech could be made out, so learned is 0.');
  return [0];
}
