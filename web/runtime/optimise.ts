// DHASP for two ears.
import type { Dhasp } from '#core';
import { type Fitting, type Speed, SPEEDS } from '../formats/fitting.ts';
import type { Listener } from '../formats/listener.ts';
import { type Audio, channelAt, frameCount, type Samples } from './audio.ts';
import type { Core } from './core.ts';
import { InputError } from '../formats/input-error.ts';
import { levelsOf } from './levels.ts';
import { earsAlike } from './render.ts';
import { rowNamed } from './tables.ts';

const SHORTEST_SECONDS = 1;
/** More speech than this takes longer and changes the result little. */
export const FITTING_SECONDS = 12;

/** Speech at 65 dB SPL, alone and as it reaches the amplifier; in pascals. */
export interface FittingSound {
  clean: Audio;
  heard: Audio;
}

export function checkFittingSpeech(core: Core, speech: Audio): void {
  if (frameCount(speech) < SHORTEST_SECONDS * speech.rateHz) {
    throw new InputError(
      `The speech is too short to fit on: it needs at least ${SHORTEST_SECONDS} s.`,
    );
  }
  if (levelsOf(core, speech).rms === 0) throw new InputError('The speech to fit on is silent.');
}

/** Yields the fitting after each step; the last is the result. Stop iterating to cancel. */
export function* optimise(
  core: Core,
  method: string,
  listener: Listener,
  sounds: FittingSound[],
  speed: Speed,
): Generator<Fitting> {
  const row = rowNamed(core.objectiveNames(), method, 'objective');
  const { attackMs, releaseMs } = SPEEDS[speed];
  // A compressive fitting is judged at three levels, so a shorter excerpt keeps it as quick.
  const seconds = method.endsWith('compressive') ? FITTING_SECONDS / 2 : FITTING_SECONDS;
  const excerpt = ({ channels, rateHz }: Audio, ear: number): Samples =>
    core.resampled(
      channelAt(channels, ear).subarray(0, Math.round(seconds * rateHz)),
      rateHz,
      core.fitRateHz,
    );
  const oneEar = earsAlike(listener) && sounds.every(({ heard }) => heard.channels.length === 1);
  const optimiserFor = (ear: number): Dhasp =>
    new core.Dhasp(
      row,
      ear === 0 ? listener.left : listener.right,
      sounds.map(({ clean }) => excerpt(clean, ear)),
      sounds.map(({ heard }) => excerpt(heard, ear)),
      attackMs,
      releaseMs,
    );
  const left = optimiserFor(0);
  const right = oneEar ? undefined : optimiserFor(1);
  try {
    for (let more = true; more;) {
      more = [left.step(), right?.step()].includes(true);
      yield { left: left.fitting(), right: (right ?? left).fitting() };
    }
  } finally {
    left.delete();
    right?.delete();
  }
}
