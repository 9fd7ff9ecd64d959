// Measuring and scaling long sounds a piece at a time, so that the core never holds a copy.
import { type Audio, frameCount } from './audio.ts';
import type { Core } from './core.ts';
import { type Recording, recordingOf } from './recording.ts';

const PIECE_FRAMES = 1 << 16;

function* pieces(sound: Audio | Recording) {
  const recording = recordingOf(sound);
  for (let start = 0; start < recording.frames; start += PIECE_FRAMES) {
    for (let channel = 0; channel < recording.channelCount; channel++)
      yield recording.read(channel, start, PIECE_FRAMES);
  }
}

export interface Levels {
  rms: number;
  peak: number;
  faults: number;
}

/** Over all channels. Samples that are not finite count as zero, and as faults. */
export function levelsOf(core: Core, sound: Audio | Recording): Levels {
  let energy = 0;
  let count = 0;
  let peak = 0;
  let faults = 0;
  for (const piece of pieces(sound)) {
    const levels = core.levelsOf(piece);
    energy += levels.energy;
    count += piece.length;
    faults += levels.faults;
    peak = Math.max(peak, levels.peak);
  }
  return { rms: Math.sqrt(energy / (count || 1)), peak, faults };
}

export function scaleInPlace(core: Core, audio: Audio, gain: number): void {
  for (const piece of pieces(audio)) piece.set(core.mixed([piece], [gain]));
}

/** Either the sound's own level, or that of an RMS of 1.0. */
export type Calibration = { levelDbSpl: number } | { fullScaleDbSpl: number };

export function pascalsPerUnit(
  core: Core,
  sound: Audio | Recording,
  calibration: Calibration,
): number {
  if ('fullScaleDbSpl' in calibration) return core.dbSplToPascals(calibration.fullScaleDbSpl);
  return core.dbSplToPascals(calibration.levelDbSpl) / (levelsOf(core, sound).rms || 1);
}

/** More than two channels have no place at two ears, so they are mixed down to one. */
export function forTwoEars(core: Core, sound: Recording): Recording {
  if (sound.channelCount <= 2) return sound;
  const gains = Array.from({ length: sound.channelCount }, () => 1 / sound.channelCount);
  return {
    ...sound,
    channelCount: 1,
    read: (_, start, count) =>
      core.mixed(
        gains.map((_, channel) => sound.read(channel, start, count)),
        gains,
      ),
  };
}

/** As `forTwoEars`, in memory. */
export function atMostStereo(core: Core, audio: Audio): Audio {
  if (audio.channels.length <= 2) return audio;
  const mixed = forTwoEars(core, recordingOf(audio));
  const mono = new Float32Array(frameCount(audio));
  for (let start = 0; start < mono.length; start += PIECE_FRAMES)
    mono.set(mixed.read(0, start, PIECE_FRAMES), start);
  return { ...audio, channels: [mono] };
}
