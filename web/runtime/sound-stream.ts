// Sound that passes by in order, a piece at a time, so that a long file never has to be in memory.
import { type Audio, channelAt, frameCount, type Samples } from './audio.ts';

export interface SoundStream {
  rateHz: number;
  channelCount: number;
  frames: number;
  /** From the start, in pieces of any length. Each lasts until the next is asked for. */
  pieces(): AsyncIterable<Samples[]> | Iterable<Samples[]>;
}

export function streamOf(audio: Audio): SoundStream {
  const { rateHz, channels } = audio;
  return {
    rateHz,
    channelCount: channels.length,
    frames: frameCount(audio),
    pieces: () => [channels],
  };
}

/** Exactly `frames`, cut short or made up with silence, in pieces of `size` and a last one. */
export async function* inPieces(
  sound: SoundStream,
  size: number,
  frames = sound.frames,
): AsyncGenerator<Samples[]> {
  const buffers = Array.from(
    { length: sound.channelCount },
    () => new Float32Array(Math.min(size, frames)),
  );
  let filled = 0;
  let left = frames;
  for await (const piece of sound.pieces()) {
    const length = Math.min(channelAt(piece, 0).length, left - filled);
    for (let at = 0; at < length;) {
      const count = Math.min(size - filled, length - at);
      buffers.forEach((buffer, c) =>
        buffer.set(channelAt(piece, c).subarray(at, at + count), filled),
      );
      at += count;
      filled += count;
      if (filled < size) continue;
      yield buffers;
      left -= size;
      filled = 0;
    }
    if (filled === left) break;
  }
  for (; left > 0; left -= size, filled = 0)
    yield buffers.map((buffer) => buffer.fill(0, filled).subarray(0, Math.min(size, left)));
}

export async function gathered(sound: SoundStream): Promise<Audio> {
  const { rateHz, channelCount, frames } = sound;
  const channels = Array.from({ length: channelCount }, () => new Float32Array(frames));
  let at = 0;
  for await (const piece of sound.pieces()) {
    channels.forEach((channel, c) => channel.set(channelAt(piece, c), at));
    at += channelAt(piece, 0).length;
  }
  return { rateHz, channels };
}
