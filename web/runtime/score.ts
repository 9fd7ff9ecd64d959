// Scores by any measure, for the better ear.
import type { Words } from '#core';
import type { Audiogram, Listener } from '../formats/listener.ts';
import type { Audio } from './audio.ts';
import type { Core } from './core.ts';
import { InputError } from '../formats/input-error.ts';
import { levelsOf } from './levels.ts';
import { type Metric, metricNamed, WORDS } from './measures.ts';
import { comparesSounds, type ModelMeasure, type Models } from './model-measures.ts';
import { type Recording, recordingOf, secondsOf } from './recording.ts';

/** The core holds one ear's two sounds, at up to 32 kHz. */
export const LONGEST_SCORED_MINUTES = 60;

export interface Comparison {
  /** Some measures need none. */
  reference?: Audio | Recording;
  /** The sound at the ear, before any loss. */
  processed: Audio | Recording;
  listener: Listener;
  pascalsPerUnit: number;
  /** The words that were spoken, where they are known. */
  said?: string;
}

interface EarScore {
  /** The measure's own value, and then its parts'. */
  values: number[];
  value: number;
  audiogram: Audiogram;
  /** 0 for the left, 1 for the right. */
  ear: number;
}

function checkReference(metrics: Metric[], { reference, said }: Comparison): void {
  if (!reference && metrics.some((metric) => comparesSounds(metric.model ?? metric, !!said)))
    throw new InputError('The measure needs the clean speech as a reference.');
}

function checkLengths({ processed, reference = processed }: Comparison): void {
  if ([reference, processed].some((x) => secondsOf(recordingOf(x)) > 60 * LONGEST_SCORED_MINUTES)) {
    throw new InputError(
      `Sounds over ${LONGEST_SCORED_MINUTES} minutes cannot be scored. Split them.`,
    );
  }
}

/**
 * For each row of the core's table, a score for each ear that has enough of the reference. Ears
 * that are alike give one, and so does a measure that joins them.
 */
function scoreEars(core: Core, rows: number[], sounds: Comparison): EarScore[][] {
  const { listener, pascalsPerUnit } = sounds;
  const processed = recordingOf(sounds.processed);
  const reference = sounds.reference && recordingOf(sounds.reference);
  checkLengths(sounds);
  return core.scoreEars(rows, reference, processed, pascalsPerUnit, listener).map((ears) =>
    ears.flatMap((values, ear) => {
      const [value] = values;
      const audiogram = ear === 0 ? listener.left : listener.right;
      return value === undefined ? [] : [{ values, value, audiogram, ear }];
    }),
  );
}

export interface HaspiScore extends Omit<EarScore, 'values'> {
  /** In each band of modulation: what the value is made from. */
  correlations: number[];
  /** How much of the sound is over this ear's thresholds, from 0 to 1. */
  audibleShare: number;
}

function withAudibility(core: Core, ears: EarScore[], sounds: Comparison): HaspiScore[] {
  const processed = recordingOf(sounds.processed);
  return ears.map(({ values, value, audiogram, ear }) => ({
    value,
    correlations: values.slice(1),
    audiogram,
    ear,
    audibleShare: core.audibility(processed, ear, sounds.pascalsPerUnit, audiogram),
  }));
}

export function haspiOfEars(core: Core, sounds: Comparison): HaspiScore[] {
  const [ears = []] = scoreEars(core, [metricNamed(core, 'haspi').row], sounds);
  return withAudibility(core, ears, sounds);
}

function mostWords(ears: Words[]): Words | undefined {
  return ears.toSorted((a, b) => b.percent - a.percent)[0];
}

/** The words that the better ear gets. */
export function wordsOf(core: Core, ears: HaspiScore[]): Words | undefined {
  const words = ears.map(({ value, audiogram, audibleShare }) =>
    core.wordsUnderstood(value, audiogram, audibleShare),
  );
  return mostWords(words);
}

/**
 * Each metric's value, or nothing where the sound holds too little for it. A measure is computed
 * once, however many of its values are asked for, and its parts come from the ear that it favours.
 */
export function valuesOf(
  core: Core,
  metrics: Metric[],
  sounds: Comparison,
): (number | undefined)[] {
  checkReference(metrics, sounds);
  const modelled = metrics.find(({ model }) => model);
  if (modelled) throw new InputError(`${modelled.name} needs a model, which is not loaded here.`);
  const rows = [...new Set(metrics.map(({ row }) => row))];
  const scores = scoreEars(core, rows, sounds);
  return metrics.map(({ name, row, index, isDistance }) => {
    const ears = scores[rows.indexOf(row)] ?? [];
    if (name === WORDS) return wordsOf(core, withAudibility(core, ears, sounds))?.percent;
    const [better] = ears.toSorted((a, b) => (isDistance ? 1 : -1) * (a.value - b.value));
    return better?.values[index];
  });
}

/** As `valuesOf`, for the measures that need a model too. */
export async function valuesWithModels(
  core: Core,
  metrics: Metric[],
  sounds: Comparison,
  models: Models,
  remark: (text: string) => void,
): Promise<(number | undefined)[]> {
  checkReference(metrics, sounds);
  const plain = metrics.filter(({ model }) => !model);
  const values = valuesOf(core, plain, sounds);
  const asked = [...new Set(metrics.flatMap(({ model }) => model ?? []))];
  // The first model to be opened sets the runtime's threads, and only the recogniser needs several.
  if (asked.some((row) => row.needsRecogniser)) await models.recogniser();
  const modelled = new Map<ModelMeasure, number[]>();
  for (const row of asked) modelled.set(row, await row.score(core, sounds, models, remark, asked));
  return metrics.map((metric) =>
    metric.model ? modelled.get(metric.model)?.[metric.index] : values[plain.indexOf(metric)],
  );
}

/** Why these metrics have no value. */
export function refusal(core: Core, metrics: Metric[], { reference }: Comparison): InputError {
  const compared = reference && metrics.some(({ needsReference }) => needsReference);
  const names = metrics.filter(({ index }, i) => index === 0 || i === 0).map(({ name }) => name);
  if (!compared)
    return new InputError(`The clip is too short for ${names.join(', ')}: give half a second.`);
  return new InputError(
    levelsOf(core, reference).rms === 0
      ? 'The reference is silent, so there is nothing to understand.'
      : `The clip is too short for ${names.join(', ')}, or is not speech: the two files must share about half a second of audible speech.`,
  );
}

/** The values by name; or an InputError, if any metric has none. */
export function scoreAll(
  core: Core,
  metrics: Metric[],
  sounds: Comparison,
  values = valuesOf(core, metrics, sounds),
): Record<string, number> {
  const missing = metrics.filter((_, i) => values[i] === undefined);
  if (missing.length > 0) throw refusal(core, missing, sounds);
  return Object.fromEntries(metrics.map(({ name }, i) => [name, values[i] ?? NaN]));
}

/** One metric's value, by its name. It rejects with an InputError where there is none. */
export function score(core: Core, name: string, sounds: Comparison): Promise<number> {
  return new Promise((resolve) => {
    const metric = metricNamed(core, name);
    resolve(scoreAll(core, [metric], sounds)[metric.name] ?? NaN);
  });
}
