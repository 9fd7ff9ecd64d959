// What a learned predictor's features are taken from.
import type { Listener } from '../../formats/listener.ts';
import { fromOneMicrophone, type Samples } from '../audio.ts';
import type { Core } from '../core.ts';
import { MODEL_RATE_HZ } from '../rates.ts';
import { type Recording, recordingOf } from '../recording.ts';
import { earsAlike } from '../render.ts';
import type { Comparison } from '../score.ts';

export { MODEL_RATE_HZ as CLIP_RATE_HZ };

/** The scores of two questionnaires, SSQ and GHABP, and the digit-triplet threshold. */
export const TRAITS = ['ssq', 'ghabp', 'dtt'] as const;
export type Traits = Partial<Record<(typeof TRAITS)[number], number>>;

/** A few seconds, in pascals at `CLIP_RATE_HZ`. */
export interface Clip {
  /** What reaches each ear, before any loss. One stands for both where they hear alike. */
  ears: Samples[];
  /** The clean speech, for each of `ears`. */
  reference?: Samples[];
  listener: Listener;
  traits?: Traits;
}

/** One of `count` equal pieces of the sounds, which are aligned and of one length. */
export function clipOf(core: Core, sounds: Comparison, index = 0, count = 1): Clip {
  const { listener, pascalsPerUnit } = sounds;
  const processed = recordingOf(sounds.processed);
  const seconds = processed.frames / processed.rateHz / count;
  const read = (sound: Recording) =>
    Array.from({ length: sound.channelCount }, (_, ear) => {
      const frames = Math.floor(seconds * sound.rateHz);
      const piece = sound.read(ear, index * frames, frames);
      return core.mixed([core.resampled(piece, sound.rateHz, MODEL_RATE_HZ)], [pascalsPerUnit]);
    });
  const heard = read(processed);
  const clean = sounds.reference && read(recordingOf(sounds.reference));
  const alike = earsAlike(listener) && fromOneMicrophone(heard) && fromOneMicrophone(clean ?? []);
  const perEar = (channels: Samples[]) => [...channels, ...channels].slice(0, alike ? 1 : 2);
  return { ears: perEar(heard), reference: clean && perEar(clean), listener };
}
