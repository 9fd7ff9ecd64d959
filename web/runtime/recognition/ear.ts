// What the recogniser is given of a sound.
import type { Audiogram } from '../../formats/listener.ts';
import type { Audio, Samples } from '../audio.ts';
import type { Core } from '../core.ts';
import { MODEL_RATE_HZ } from '../rates.ts';
import { type Recording, recordingOf } from '../recording.ts';

export interface Heard {
  samples: Samples;
  /** False where the sound lies far under the ear's threshold. */
  audible: boolean;
}

/** The simulator's output, with the threshold of hearing added as a noise. */
export function heardBy(
  core: Core,
  sound: Audio | Recording,
  ear: number,
  pascalsPerUnit: number,
  audiogram: Audiogram,
): Heard {
  return core.heardBy(recordingOf(sound), ear, pascalsPerUnit, audiogram, MODEL_RATE_HZ);
}
