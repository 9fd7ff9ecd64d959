// A trial's sounds as plain data: what is played, at what level, and through what.
import type { MixLevels } from '#core';
import type { Fitting } from '../../formats/fitting.ts';
import type { Listener } from '../../formats/listener.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../formats/settings.ts';
import type { Study } from '../../formats/trial/study.ts';
import type { Core } from '../../runtime/core.ts';
import { mixLevelsOf, noiseSound, SCENES, type Source } from '../../runtime/scenes.ts';

export const SPEECH_DB_SPL = 65;

/** A scene of the main page, whose sounds may be the researcher's. */
export interface Scene {
  settings: Settings;
  speech: string;
  noise: string;
  /** Takes the place of the room and everything in it. */
  file?: string;
}

export type Anchor = 'low-pass' | 'clipped';

/** A scene loops, and the rest play once. `noiseFrom` is a place in the noise, from 0 to 1. */
export type Material =
  | { kind: 'scene'; scene: Scene; anchor?: Anchor }
  | { kind: 'sentence'; scene: Scene; sound: string; noiseFrom: number }
  | {
      kind: 'digits';
      sounds: string[];
      digits: number[];
      snrDb: number;
      levelDbSpl: number;
      noiseFrom: number;
    }
  | { kind: 'huggins'; target: number; seed: number; levelDbSpl: number };

export interface Aid {
  fitting?: Fitting;
  denoiser?: Settings['denoiser'];
}

export interface Sound extends Aid {
  material: Material;
  /** Only a study that simulates a loss has one. */
  loss?: Listener;
  volumeDb: number;
}

/** The name of a researcher's sound, which no shipped one can have. */
export const OWN = 'own:';
export const ownSound = (path: string) => OWN + path.replaceAll('\\', '/');

export function sceneOf(study: Study, name: string): Scene {
  const own = (Object.hasOwn(study.scenes, name) && study.scenes[name]) || {};
  const usual = Object.hasOwn(SCENES, name) && !own.file ? (name as Settings['scene']) : 'quiet';
  const { like = usual, speechFile, noiseFile, file, ...changes } = own;
  const settings = { ...DEFAULT_SETTINGS, scene: like, ...SCENES[like].defaults, ...changes };
  return {
    settings,
    speech: speechFile ? ownSound(speechFile) : (SCENES[like].sound ?? `talker-${settings.voice}`),
    noise: noiseFile ? ownSound(noiseFile) : noiseSound(settings),
    file: file && ownSound(file),
  };
}

export function sourceOf({ file }: Scene): Extract<Source, { kind: 'scene' | 'file' }> {
  return file ? { kind: 'file', id: file } : { kind: 'scene' };
}

const powerSumDb = (a: number, b: number) => 10 * Math.log10(10 ** (a / 10) + 10 ** (b / 10));

export function mixLevelsFor(core: Core, material: Material): MixLevels {
  if ('scene' in material)
    return mixLevelsOf(core, material.scene.settings, sourceOf(material.scene));
  // Digits and noise keep their overall level, so that a hard triplet is no louder than an easy one.
  const snrDb = material.kind === 'digits' ? material.snrDb : 100;
  const talkerDbSpl = material.levelDbSpl - powerSumDb(0, -snrDb);
  return {
    talkerDbSpl,
    cleanDbSpl: talkerDbSpl,
    noiseDbSpl: talkerDbSpl - snrDb,
    remoteMicrophone: false,
  };
}

/** Talker and noise together, before the aid. */
export function levelDbSplOf(core: Core, material: Material): number {
  const { talkerDbSpl, noiseDbSpl } = mixLevelsFor(core, material);
  return powerSumDb(talkerDbSpl, noiseDbSpl);
}
