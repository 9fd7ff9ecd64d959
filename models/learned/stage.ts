// Renders one talker in several scenes for several listeners, and labels each as the meter would.
import type { Place, Room } from '#core';
import { type Fitting, type Lowering, type Speed, withSpeed } from '../../web/formats/fitting.ts';
import type { Listener } from '../../web/formats/listener.ts';
import { shippedDenoiser } from '../../web/node/denoisers.ts';
import type { Audio, Samples } from '../../web/runtime/audio.ts';
import type { Core } from '../../web/runtime/core.ts';
import type { Denoiser, DenoiserName } from '../../web/runtime/denoising/methods.ts';
import { type Clip, CLIP_RATE_HZ as rateHz } from '../../web/runtime/learned/clip.ts';
import { withCeilings } from '../../web/runtime/predictor.ts';
import { Recent } from '../../web/runtime/recent.ts';
import { render } from '../../web/runtime/render.ts';
import { haspiOfEars, type HaspiScore, wordsOf } from '../../web/runtime/score.ts';
import { prescribe, presetNamed } from '../../web/runtime/tables.ts';

interface Scene {
  noise: Samples;
  snrDb: number;
  /** Without one there is no head either, as in a studio's mix. */
  room?: Room & { talker: Place; noises: Place[] };
  /** The sound passes through this rate, as on a telephone. */
  narrowRateHz?: number;
  denoiser?: { name: DenoiserName; strengthDb: number };
}

interface Hearing {
  listener: Listener | string;
  aid?: { method: string; speed: Speed; trimDb: number; lowering?: Lowering };
}

export interface Staging {
  /** Silent where the scenes are of noise alone. */
  speech: Samples;
  levelDbSpl: number;
  /** Which of the head's ears listen: 0 is the left. */
  ears: number[];
  scenes: Scene[];
  hearings: Hearing[];
}

export type Part = Pick<Scene, 'room'> & { sound: Samples };

interface Label {
  words: number;
  /** The first ear's scores here and for the talker alone, and a typical ear's score here. */
  parts: (HaspiScore | undefined)[];
}

const denoisers = new Recent<Denoiser | undefined>(4);
const audio = (channels: Samples[]): Audio => ({ channels, rateHz });

function fittingOf(core: Core, listener: Listener, { aid }: Hearing): Fitting | undefined {
  if (!aid) return undefined;
  const fitting = prescribe(core, aid.method, listener);
  for (const { gainsDb, compression } of [fitting.left, fitting.right]) {
    for (const curve of [gainsDb, compression?.softGainsDb ?? [], compression?.loudGainsDb ?? []])
      curve.forEach((db, i) => (curve[i] = db + aid.trimDb));
  }
  return withSpeed({ ...fitting, lowering: aid.lowering }, aid.speed);
}

/** A talker or a noise by itself, at one ear, with the dry sound as its reference. */
export function part(core: Core, { sound, room }: Part): Clip {
  const ears = room ? core.placeLoop(sound, room, [room.talker], rateHz).slice(0, 1) : [sound];
  return { ears, reference: [sound], listener: presetNamed(core, 'normal') };
}

/** What reaches the aids' amplifiers. */
async function mix(core: Core, { speech, levelDbSpl, ears }: Staging, scene: Scene) {
  const { noise, room, narrowRateHz, denoiser } = scene;
  const talker = room ? core.placeLoop(speech, room, [room.talker], rateHz) : [];
  const noises = room ? core.placeLoop(noise, room, room.noises, rateHz) : [];
  const gains = [levelDbSpl, levelDbSpl - scene.snrDb].map((db) => core.dbSplToPascals(db));
  const narrowed = (x: Samples, hz: number) =>
    core.resampled(core.resampled(x, rateHz, hz), hz, rateHz).subarray(0, x.length);
  const mixed = audio(
    ears
      .map((ear) => core.mixed([talker[ear] ?? speech, noises[ear] ?? noise], gains))
      .map((x) => (narrowRateHz ? narrowed(x, narrowRateHz) : x)),
  );
  const loaded =
    denoiser && (await denoisers.get(denoiser.name, () => shippedDenoiser(denoiser.name)));
  if (!loaded) return mixed;
  const { strengthDb } = denoiser;
  return render(core, mixed, { denoiser: { ...loaded, strengthDb }, pascalsPerUnit: 1 });
}

/** Every scene for the first hearing, then for the next. The ears' labels are without unmasking. */
export async function* stage(core: Core, staging: Staging): AsyncGenerator<[Clip, Label]> {
  const { speech, levelDbSpl, ears, scenes, hearings } = staging;
  const clean = core.mixed([speech], [core.dbSplToPascals(levelDbSpl)]);
  const reference = audio(ears.map(() => clean));
  const hear = (processed: Audio, listener: Listener) =>
    haspiOfEars(core, { reference, processed, listener, pascalsPerUnit: 1 });
  const aided = async (sound: Audio, fitting?: Fitting) =>
    fitting ? render(core, sound, { fitting, pascalsPerUnit: 1 }) : sound;

  const heard = [];
  for (const scene of scenes) {
    const sound = await mix(core, staging, scene);
    heard.push({ sound, typical: hear(sound, presetNamed(core, 'normal')) });
  }
  for (const hearing of hearings) {
    const listener =
      typeof hearing.listener === 'string' ? presetNamed(core, hearing.listener) : hearing.listener;
    const fitting = fittingOf(core, listener, hearing);
    const isTypical = hearing.listener === 'normal' && !fitting;
    const alone = isTypical ? [] : hear(await aided(reference, fitting), listener);
    for (const { sound, typical } of heard) {
      const processed = await aided(sound, fitting);
      const here = isTypical ? typical : hear(processed, listener);
      const scores = isTypical ? typical : withCeilings(here, alone, typical);
      const clip = { ears: processed.channels, reference: reference.channels, listener };
      const words = wordsOf(core, scores)?.percent ?? 0;
      yield [clip, { words, parts: [here[0], alone[0], typical[0]] }];
    }
  }
}
