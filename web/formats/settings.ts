// Everything that decides what is heard, as one plain value. The volume is not part of it, because
// it belongs to the device and must never arrive in a link.
import * as v from 'valibot';
import { fittingSchema, loweringSchema } from './fitting.ts';
import { listenerSchema } from './listener.ts';
import { between } from './schema.ts';

export const MODES = ['typical', 'loss', 'aided'] as const;
export const SCENE_NAMES = [
  'quiet',
  'classroom',
  'cafe',
  'street',
  'dinner',
  'booth',
  'music',
  'alarm',
  'doorbell',
  'baby',
  'birds',
] as const;
const NOISE_NAMES = [
  'none',
  'room',
  'children',
  'cafe',
  'street',
  'talker',
  'rain',
  'steady',
] as const;
const VOICES = ['higher', 'lower'] as const;
export const DENOISERS = [
  'none',
  'wiener',
  'directional',
  'mvdr',
  'mvdr-mask',
  'monaural',
  'neural',
] as const;
const BACKENDS = ['auto', 'wasm', 'webgpu'] as const;
const TINNITUS_KINDS = ['tone', 'hiss', 'crickets'] as const;
const TINNITUS_EARS = ['both', 'right', 'left'] as const;

export const RANGES = {
  levelDbSpl: [40, 90],
  snrDb: [-15, 30],
  distanceM: [0.5, 8],
  azimuthDegrees: [-180, 180],
  reverbSeconds: [0, 2],
  tinnitusHz: [250, 10000],
  tinnitusDbSpl: [20, 55],
  maxOutputDbSpl: [80, 135],
  strengthDb: [0, 60],
} as const;

const within = (name: keyof typeof RANGES) => between(RANGES[name][0], RANGES[name][1], '');

/** A prescription's name, or gains that stay as they are when the audiogram changes. */
const fittingChoice = v.union([
  v.string(),
  v.object({ origin: v.picklist(['optimised', 'edited', 'imported']), gains: fittingSchema }),
]);

export const SETTING_SCHEMAS = {
  mode: v.picklist(MODES),
  levelMatched: v.boolean(),

  /** A preset's name, or thresholds. */
  listener: v.union([v.string(), listenerSchema]),
  tinnitus: v.picklist(['none', ...TINNITUS_KINDS]),
  tinnitusEar: v.picklist(TINNITUS_EARS),
  tinnitusHz: within('tinnitusHz'),
  tinnitusDbSpl: within('tinnitusDbSpl'),

  scene: v.picklist(SCENE_NAMES),
  voice: v.picklist(VOICES),
  noise: v.picklist(NOISE_NAMES),
  /** Both are for the talker at 1 m. */
  levelDbSpl: within('levelDbSpl'),
  snrDb: between(-45, 60, 'dB'),
  distanceM: within('distanceM'),
  azimuthDegrees: within('azimuthDegrees'),
  reverbSeconds: within('reverbSeconds'),

  device: v.picklist(['aids', 'implants']),
  remoteMicrophone: v.boolean(),
  denoiser: v.picklist(DENOISERS),
  /** The most that the denoiser turns anything down. */
  strengthDb: within('strengthDb'),
  backend: v.picklist(BACKENDS),
  slot: v.picklist(['fittingA', 'fittingB']),
  fittingA: fittingChoice,
  fittingB: fittingChoice,
  /** `own` leaves attack and release to the fitting. */
  speed: v.picklist(['fast', 'slow', 'own']),
  lowering: v.nullable(loweringSchema),
  /** Null leaves it to the fitting. */
  maxOutputDbSpl: v.nullable(within('maxOutputDbSpl')),
};

/** The user's own denoising network. It exists only in this page, so no link carries it. */
export interface OwnModel {
  name: string;
  url: string;
  kind: 'mask' | 'waveform';
  channels: number;
}

export type SettingName = keyof typeof SETTING_SCHEMAS;
export type Settings = { [Key in SettingName]: v.InferOutput<(typeof SETTING_SCHEMAS)[Key]> } & {
  /** Takes the place of `denoiser`. */
  ownModel?: OwnModel;
};
export type Mode = Settings['mode'];

export const DEFAULT_SETTINGS: Settings = {
  mode: 'typical',
  levelMatched: false,
  listener: 'N3',
  tinnitus: 'none',
  tinnitusEar: 'both',
  tinnitusHz: 6000,
  tinnitusDbSpl: 38,
  scene: 'cafe',
  voice: 'higher',
  noise: 'cafe',
  levelDbSpl: 65,
  snrDb: 5,
  distanceM: 1,
  azimuthDegrees: 0,
  reverbSeconds: 0.6,
  device: 'aids',
  remoteMicrophone: false,
  denoiser: 'none',
  strengthDb: 20,
  backend: 'auto',
  slot: 'fittingA',
  fittingA: 'nal-r',
  fittingB: 'camfit',
  speed: 'fast',
  lowering: null,
  maxOutputDbSpl: null,
};
