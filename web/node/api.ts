// The package's API for Node. Its declarations are made file by file, so its exports name no type
// from any other but api/types.ts.
import * as v from 'valibot';
import { between, checked } from '../formats/schema.ts';
import { listenerGiven } from '../runtime/api/hearing.ts';
import type { Listener } from '../runtime/api/types.ts';
import { inTurn } from '../runtime/in-turn.ts';
import { InputError } from '../formats/input-error.ts';
import { forTwoEars, pascalsPerUnit } from '../runtime/levels.ts';
import { metricsNamed, metricsOf } from '../runtime/measures.ts';
import type { Models } from '../runtime/model-measures.ts';
import { type Recording, recordingOf } from '../runtime/recording.ts';
import { scoreAll, valuesWithModels } from '../runtime/score.ts';
import { loadCore } from './assets.ts';
import { modelsFor } from './models.ts';
import { calibrationFrom, DEFAULT_LEVEL_DB_SPL, LEVEL_RANGES_DB } from './options.ts';
import { RATES_HZ } from './sound-input.ts';

export type { Audiogram, Listener } from '../runtime/api/types.ts';

export interface Sound {
  /** One array of samples, or the left ear's and the right's. More are mixed to one. */
  channels: ArrayLike<number>[];
  rateHz: number;
}

export interface ScoreOptions {
  /** The clean speech. It may differ in rate, length, delay and channels. */
  reference?: Sound;
  /** Names from `metrics`, or `all`. By default, `haspi`. */
  metrics?: string[];
  /** By default, `normal`. */
  listener?: Listener;
  /** The reference's RMS level, or else the sound's. By default, 65. */
  levelDbSpl?: number;
  /** Instead: the level of an RMS of 1.0. */
  fullScaleDbSpl?: number;
}

export interface MetricInfo {
  name: string;
  group: 'intelligibility' | 'quality' | 'loudness';
  needsReference: boolean;
  /** It models the loss itself. Any other is taken after the simulator. */
  hasOwnEar: boolean;
  /** Lower is better. */
  isDistance: boolean;
  /** The metrics that are reported with it. */
  parts: string[];
}

const core = await loadCore();

export const metrics: MetricInfo[] = metricsOf(core).map(
  ({ name, group, needsReference, hasOwnEar, isDistance, parts }) => ({
    name,
    group,
    needsReference,
    hasOwnEar,
    isDistance,
    parts: [...parts],
  }),
);

const isSamples = (value: unknown) => Array.isArray(value) || ArrayBuffer.isView(value);
const soundSchema = v.object(
  {
    rateHz: v.pipe(between(...RATES_HZ, 'Hz'), v.integer('must be a whole number')),
    channels: v.pipe(
      v.array(
        v.custom<ArrayLike<number>>(isSamples, 'must be an array of samples'),
        'must be a list',
      ),
      v.minLength(1, 'must not be empty'),
      v.check((all) => all.every((x) => x.length === all[0]?.length), 'must be of one length'),
    ),
  },
  'must have channels and rateHz',
);
const optionsSchema = v.strictObject(
  {
    reference: v.optional(soundSchema),
    metrics: v.optional(v.array(v.string('must be a name'), 'must be a list'), ['haspi']),
    listener: v.optional(v.unknown(), 'normal'),
    levelDbSpl: v.optional(between(...LEVEL_RANGES_DB.level, 'dB SPL')),
    fullScaleDbSpl: v.optional(between(...LEVEL_RANGES_DB.fullScale, 'dB SPL')),
  },
  'is not an option',
);

function toRecording({ channels, rateHz }: Sound): Recording {
  const floats = channels.map((x) =>
    x instanceof Float32Array ? (x as Float32Array<ArrayBuffer>) : Float32Array.from(x),
  );
  return forTwoEars(core, recordingOf({ channels: floats, rateHz }));
}

function comparisonOf(sound: Sound, given: v.InferOutput<typeof optionsSchema>, said?: string) {
  const processed = toRecording(checked(soundSchema, sound, 'The sound'));
  if (given.levelDbSpl !== undefined && given.fullScaleDbSpl !== undefined)
    throw new InputError('Give levelDbSpl or fullScaleDbSpl, not both.');
  const reference = given.reference && toRecording(given.reference);
  const listener = listenerGiven(core, given.listener);
  const calibration = calibrationFrom({
    level: given.levelDbSpl ?? DEFAULT_LEVEL_DB_SPL,
    fullScale: given.fullScaleDbSpl,
  });
  const scale = pascalsPerUnit(core, reference ?? processed, calibration);
  return {
    asked: metricsNamed(core, given.metrics, { withReference: !!reference, withWords: !!said }),
    sounds: { processed, reference, listener, said, pascalsPerUnit: scale },
  };
}

/**
 * Scores the sound at the ear, as `earshot score` does: the better ear's value under each name,
 * with any parts. Input that cannot be scored throws an Error that names the cause.
 */
export function score(sound: Sound, options: ScoreOptions = {}): Record<string, number> {
  const { asked, sounds } = comparisonOf(sound, checked(optionsSchema, options, 'The options'));
  return scoreAll(core, asked, sounds);
}

export interface ModelScoreOptions extends ScoreOptions {
  /** What was said. `asr-words` then needs no reference. */
  words?: string;
  /** Lets the `asr-` measures fetch their recogniser from huggingface.co, once. */
  allowDownload?: boolean;
  /** Instead: a folder with the files of openai/whisper-tiny. */
  recogniser?: string;
  /** Told, for one, that the speech is not in English. By default, `console.warn`. */
  onNote?: (text: string) => void;
}

const modelOptionsSchema = v.strictObject(
  {
    ...optionsSchema.entries,
    words: v.optional(v.string('must be text')),
    allowDownload: v.optional(v.boolean('must be true or false')),
    recogniser: v.optional(v.string('must be a path')),
    onNote: v.optional(v.function('must be a function')),
  },
  'is not an option',
);
const loadedModels = new Map<string, Models>();

/** As `score`, and also for `learned` and the `asr-` measures. Their models stay loaded. */
export async function scoreWithModels(
  sound: Sound,
  options: ModelScoreOptions = {},
): Promise<Record<string, number>> {
  const given = checked(modelOptionsSchema, options, 'The options');
  const { asked, sounds } = comparisonOf(sound, given, given.words);
  const key = JSON.stringify([given.recogniser, given.allowDownload]);
  const models = loadedModels.get(key) ?? modelsFor(given);
  loadedModels.set(key, models);
  const values = await inTurn(() =>
    valuesWithModels(core, asked, sounds, models, given.onNote ?? console.warn),
  );
  return scoreAll(core, asked, sounds, values);
}

const bandsSchema = v.pipe(
  v.array(between(-200, 200, 'dB'), 'must be a list'),
  v.length(18, 'must have 18 levels'),
);

/**
 * The Speech Intelligibility Index of free-field spectrum levels (dB SPL per hertz) and thresholds,
 * each in the 18 third octaves from 160 to 8000 Hz.
 */
export function sii(speechDb: number[], noiseDb: number[], thresholdsDbHl: number[]): number {
  return core.siiOfLevels(
    checked(bandsSchema, speechDb, 'The speech'),
    checked(bandsSchema, noiseDb, 'The noise'),
    checked(bandsSchema, thresholdsDbHl, 'The thresholds'),
  );
}
