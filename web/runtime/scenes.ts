// The scenes and noises that ship. Sounds are named after their files in web/sounds.
import type { MixLevels, Place, Room } from '#core';
import type { Settings } from '../formats/settings.ts';
import type { Core } from './core.ts';

type SceneDefaults = Pick<
  Settings,
  'noise' | 'levelDbSpl' | 'snrDb' | 'distanceM' | 'azimuthDegrees' | 'reverbSeconds'
>;

interface Scene {
  /** What plays in the talker's place, where that is not speech. */
  sound?: string;
  /** Width, length and height, in metres. */
  size: [number, number, number];
  defaults: SceneDefaults;
}

const LIVING_ROOM: Scene['size'] = [6, 7, 2.6];
const OUTDOORS: Scene['size'] = [16, 18, 20];
const AT_HOME = {
  noise: 'room',
  levelDbSpl: 65,
  snrDb: 27,
  distanceM: 1,
  azimuthDegrees: 0,
  reverbSeconds: 0.3,
} as const;

export const SCENES: Record<Settings['scene'], Scene> = {
  quiet: { size: LIVING_ROOM, defaults: AT_HOME },
  classroom: {
    size: [8, 10, 3],
    defaults: {
      ...AT_HOME,
      noise: 'children',
      levelDbSpl: 68,
      snrDb: 14,
      distanceM: 3,
      reverbSeconds: 0.6,
    },
  },
  cafe: {
    size: [11, 14, 3.6],
    defaults: { ...AT_HOME, noise: 'cafe', snrDb: 5, reverbSeconds: 0.6 },
  },
  street: {
    size: OUTDOORS,
    defaults: {
      ...AT_HOME,
      noise: 'street',
      levelDbSpl: 68,
      snrDb: -2,
      azimuthDegrees: 60,
      reverbSeconds: 0.4,
    },
  },
  dinner: {
    size: [5, 6, 2.7],
    defaults: { ...AT_HOME, noise: 'talker', snrDb: 3, azimuthDegrees: -30, reverbSeconds: 0.4 },
  },
  booth: {
    size: [3, 4, 2.4],
    defaults: { ...AT_HOME, noise: 'steady', snrDb: 5, reverbSeconds: 0 },
  },
  music: {
    sound: 'music',
    size: LIVING_ROOM,
    defaults: { ...AT_HOME, levelDbSpl: 72, snrDb: 34, distanceM: 2 },
  },
  alarm: {
    sound: 'alarm',
    size: LIVING_ROOM,
    defaults: { ...AT_HOME, levelDbSpl: 60, snrDb: 22, azimuthDegrees: 70 },
  },
  doorbell: {
    sound: 'doorbell',
    size: LIVING_ROOM,
    defaults: { ...AT_HOME, levelDbSpl: 60, snrDb: 22, distanceM: 2.5, azimuthDegrees: -130 },
  },
  baby: {
    sound: 'baby',
    size: LIVING_ROOM,
    defaults: { ...AT_HOME, distanceM: 2, azimuthDegrees: -60 },
  },
  birds: {
    sound: 'birds',
    size: OUTDOORS,
    defaults: {
      ...AT_HOME,
      levelDbSpl: 65,
      snrDb: 32,
      distanceM: 6,
      azimuthDegrees: 40,
      reverbSeconds: 0.4,
    },
  },
};

interface Noise {
  places: Place[];
  /** A recording of a whole place has its own reverberation; a dry one gets the room's. */
  dry: boolean;
}

const around = (distanceM: number, ...azimuths: number[]): Place[] =>
  azimuths.map((azimuthDegrees) => ({ azimuthDegrees, distanceM }));

export const NOISES: Record<Settings['noise'], Noise> = {
  none: { places: [], dry: false },
  room: { places: around(2, -110, 110), dry: false },
  children: { places: around(2.5, -75, 170, 80), dry: true },
  cafe: { places: around(3, -70, 175, 75), dry: false },
  street: { places: around(6, -120, -60), dry: false },
  talker: { places: around(1.2, 60), dry: true },
  rain: { places: around(2, -80, 180, 80), dry: false },
  steady: { places: around(1.4, 0), dry: true },
};

/** What is being listened to. The user's own sounds come as they are, with no room and no noise. */
export type Source =
  | { kind: 'scene' }
  | { kind: 'sentence'; index: number }
  | { kind: 'file'; id: string; mono?: boolean }
  | { kind: 'microphone' };

export function inScene(source: Source): boolean {
  return source.kind === 'scene' || source.kind === 'sentence';
}

export function roomOf({ scene, reverbSeconds }: Settings): Room {
  const [width, length, height] = SCENES[scene].size;
  return { volumeM3: width * length * height, reverbSeconds };
}

/** The competing talker has the other voice. */
export function noiseSound({ noise, voice }: Settings): string {
  return noise === 'talker' ? `other-${voice === 'higher' ? 'lower' : 'higher'}` : noise;
}

export function mixLevelsOf(core: Core, settings: Settings, source: Source): MixLevels {
  const { levelDbSpl, snrDb, distanceM, noise, remoteMicrophone } = settings;
  const staged = inScene(source);
  return {
    talkerDbSpl: levelDbSpl + (staged ? core.distanceGainDb(roomOf(settings), distanceM) : 0),
    // With no noise its level waits low down, so that a noise that is then chosen glides up.
    noiseDbSpl: levelDbSpl - (staged && noise !== 'none' ? snrDb : 15),
    cleanDbSpl: levelDbSpl,
    remoteMicrophone: staged && remoteMicrophone,
  };
}
