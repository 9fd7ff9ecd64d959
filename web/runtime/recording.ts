// Sound that is read a piece at a time, so that a long file never has to be in memory.
import { type Audio, channelAt, frameCount, type Samples } from './audio.ts';

export interface Recording {
  rateHz: number;
  channelCount: number;
  frames: number;
  /**
   * Up to `count` samples, fewer at the end, which last until another stretch is read. A single
   * channel stands for any that is asked for.
   */
  read(channel: number, start: number, count: number): Samples;
}

export function recordingOf(sound: Audio | Recording): Recording {
  if ('read' in sound) return sound;
  return {
    rateHz: sound.rateHz,
    channelCount: sound.channels.length,
    frames: frameCount(sound),
    read: (channel, start, count) =>
      channelAt(sound.channels, channel).subarray(start, start + count),
  };
}

export const secondsOf = ({ frames, rateHz }: Recording): number => frames / rateHz;
