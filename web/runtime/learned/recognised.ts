// The features that come from the recogniser.
import type { Samples } from '../audio.ts';
import type { Core } from '../core.ts';
import { Recent } from '../recent.ts';
import { heardBy } from '../recognition/ear.ts';
import type { Frames, Recogniser } from '../recognition/recogniser.ts';
import { presetNamed } from '../tables.ts';
import { wordErrorRate } from '../words.ts';
import { CLIP_RATE_HZ as rateHz } from './clip.ts';

/** A recogniser ignores level, so it gets a typical ear's threshold as noise. */
function withThreshold(core: Core, pascals: Samples): Samples {
  const typical = presetNamed(core, 'normal').left;
  return heardBy(core, { channels: [pascals], rateHz }, 0, 1, typical).samples;
}

/** The encoder is slow, and several features or examples can ask it about one sound. */
const states = new Recent<Frames>(4);
const said = new Recent<string>(64);
const identity = (core: Core, x: Samples) => [x.length, core.levelsOf(x)];

/** The encoder's last states for each sound, 50 rows a second. */
export async function encoded(core: Core, recogniser: Recogniser, sounds: Samples[]) {
  const ears = [];
  for (const sound of sounds) {
    const { values, width } = await states.get(
      identity(core, sound),
      async () => (await recogniser.encode(withThreshold(core, sound))).encoder,
    );
    const row = (_: unknown, i: number) => values.subarray(i * width, (i + 1) * width);
    ears.push(Array.from({ length: values.length / width }, row));
  }
  return ears;
}

/** Against the recogniser's own words for the clean speech, and at most 1. */
export async function errorRate(
  core: Core,
  recogniser: Recogniser,
  clean: Samples,
  heard: Samples,
): Promise<number> {
  const textOf = async (x: Samples) => (await recogniser.recognise(withThreshold(core, x))).text;
  const words = await said.get(identity(core, clean), () => textOf(clean));
  return words ? Math.min(1, wordErrorRate(words, await textOf(heard))) : 1;
}
