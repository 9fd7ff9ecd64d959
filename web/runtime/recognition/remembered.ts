// Two ears often hear the same, and one reference serves many sounds: each is recognised once.
import type { Samples } from '../audio.ts';
import type { Recogniser, Recognition } from './recogniser.ts';

/** Two ears of a reference, and two of a sound. */
const MOST = 4;

export type Listening = Pick<Recogniser, 'recognise' | 'mostEntropy'>;

const memories = new WeakMap<Listening, [Samples, Recognition][]>();

export async function recognised(recogniser: Listening, samples: Samples): Promise<Recognition> {
  const recent = memories.get(recogniser) ?? [];
  const entry = recent.find(
    ([other]) => other.length === samples.length && other.every((x, i) => x === samples[i]),
  ) ?? [samples, await recogniser.recognise(samples)];
  memories.set(recogniser, [entry, ...recent.filter((other) => other !== entry)].slice(0, MOST));
  return entry[1];
}
