// Measuring and mixing down long sounds a piece at a time, so that the core never holds a copy.
import { type Audio, frameCount, type Samples } from './audio.ts';
import type { Core } from './core.ts';
import { type Recording, recordingOf } from './recording.ts';

const PIECE_FRAMES = 1 << 16;

export interface Levels {
  rms: number;
  peak: number;
  faults: number;
}

/** Over all the samples that it is given. Those that are not finite count as zero, and as faults. */
export class LevelMeter {
  private readonly core: Core;
  private energy = 0;
  private count = 0;
  private peak = 0;
  private faults = 0;

  constructor(core: Core) {
    this.core = core;
  }

  add(samples: Samples): void {
    const { energy, peak, faults } = this.core.levelsOf(samples);
    this.energy += energy;
    this.count += samples.length;
    this.peak = Math.max(this.peak, peak);
    this.faults += faults;
  }

  get levels(): Levels {
    const { energy, count, peak, faults } = this;
    return { rms: Math.sqrt(energy / (count || 1)), peak, faults };
  }
}

/** Over all channels. */
export function levelsOf(core: Core, sound: Audio | Recording): Levels {
  const recording = recordingOf(sound);
  const meter = new LevelMeter(core);
  for (let start = 0; start < recording.frames; start += PIECE_FRAMES) {
    for (let channel = 0; channel < recording.channelCount; channel++)
      meter.add(recording.read(channel, start, PIECE_FRAMES));
  }
  return meter.levels;
}

/** Either the sound's own level, or that of an RMS of 1.0. */
export type Calibration = { levelDbSpl: number } | { fullScaleDbSpl: number };

/** A sound that brings its levels with it is not measured again. */
export function pascalsPerUnit(
  core: Core,
  sound: Audio | Recording | Levels,
  calibration: Calibration,
): number {
  if ('fullScaleDbSpl' in calibration) return core.dbSplToPascals(calibration.fullScaleDbSpl);
  const { rms } = 'rms' in sound ? sound : levelsOf(core, sound);
  return core.dbSplToPascals(calibration.levelDbSpl) / (rms || 1);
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
