// Sound files as one or two channels, with a note on anything that had to be done to them.
import type { Audio } from '../runtime/audio.ts';
import type { Core } from '../runtime/core.ts';
import { InputError } from '../runtime/input-error.ts';
import { atMostStereo, forTwoEars, levelsOf } from '../runtime/levels.ts';
import { type Recording, recordingOf } from '../runtime/recording.ts';
import { openAudio, readAudio } from './audio/file.ts';
import { note } from './options.ts';

export const RATES_HZ = [1000, 768000] as const;

function inspect(core: Core, path: string, sound: Recording, remark: typeof note): void {
  if (sound.rateHz < RATES_HZ[0] || sound.rateHz > RATES_HZ[1]) {
    throw new InputError(
      `${path} has a sample rate of ${sound.rateHz} Hz; it must be from ${RATES_HZ.join(' to ')}.`,
    );
  }
  const { faults } = levelsOf(core, sound);
  if (faults > 0)
    remark(`${path} has ${faults} samples that are NaN or infinite; they count as silence.`);
  if (sound.channelCount > 2)
    remark(`${path} has ${sound.channelCount} channels; they are mixed to one.`);
}

export async function readSound(core: Core, path: string): Promise<Audio> {
  const audio = await readAudio(path);
  inspect(core, path, recordingOf(audio), note);
  return atMostStereo(core, audio);
}

/** The recording can be read until `use` has finished. */
export async function withSound<Result>(
  core: Core,
  path: string,
  remark: typeof note,
  use: (sound: Recording) => Result | Promise<Result>,
): Promise<Result> {
  const sound = await openAudio(path);
  try {
    inspect(core, path, sound, remark);
    return await use(forTwoEars(core, sound));
  } finally {
    await sound.close();
  }
}
