import { bufferToFloat32Channels } from '@echogarden/wave-codec';
import { WaveFormatHeader } from '@echogarden/wave-codec/dist/WaveFormatHeader.js';
import { type Audio, channelAt, type Samples } from '../../runtime/audio.ts';
import type { Recording } from '../../runtime/recording.ts';
import type { Bytes } from './bytes.ts';
import type { LengthCheck } from './formats.ts';

/** The library copies its input several times, so it is given a piece at a time. */
const pieceSamples = 8192;
/** Without a limit, a file of zeros would be searched eight bytes at a time. */
const mostChunks = 10000;

/** A writer to a pipe cannot go back to fill in sizes, and leaves them zero, or about 2 or 4 GB. */
const mayBeUnfilled = (size: number) => size === 0 || size % 2 ** 31 >= 0x7fff0000;

/** The library's own search misses the pad after an odd chunk, and refuses trailing tags. */
function findChunk(bytes: Bytes, id: 'fmt ' | 'data'): { start: number; size: number } {
  const finished = bytes.read(4, 4).readUInt32LE() + 8 === bytes.length;
  for (let at = 12, count = 0; at + 8 <= bytes.length && count < mostChunks; count++) {
    const header = bytes.read(at, 8);
    const [size, left] = [header.readUInt32LE(4), bytes.length - at - 8];
    if (header.toString('latin1', 0, 4) === id)
      return {
        start: at + 8,
        size: !finished && mayBeUnfilled(size) ? left : Math.min(size, left),
      };
    at += 8 + size + (size % 2);
  }
  throw new Error(`it has no ${id.trim()} chunk`);
}

/** Reads the header now, and the samples when they are asked for. */
export function open(bytes: Bytes): Recording {
  const fmtChunk = findChunk(bytes, 'fmt ');
  const fmt = bytes.read(fmtChunk.start, Math.min(fmtChunk.size, 1024));
  if (fmt.length < 16) throw new Error('its header is damaged');
  const { channelCount, sampleRate, bitDepth, sampleFormat, blockAlign } =
    WaveFormatHeader.deserializeFrom(fmt);
  if (channelCount === 0 || sampleRate === 0 || blockAlign !== fmt.readUInt16LE(12)) {
    throw new Error('its header is damaged');
  }

  const data = findChunk(bytes, 'data');
  const frames = Math.floor(data.size / blockAlign);
  // Every channel is decoded at once, and the next call often wants another of the same block.
  let last = { start: 0, count: 0, channels: [] as Float32Array[] };
  const read = (channel: number, start: number, count: number) => {
    if (start >= frames) return new Float32Array();
    if (start !== last.start || count !== last.count) {
      const size = Math.min(count, frames - start) * blockAlign;
      // Copied, for an alignment that the data chunk may lack, and because mono floats are a view.
      const block = new Uint8Array(bytes.read(data.start + start * blockAlign, size));
      const channels = bufferToFloat32Channels(block, channelCount, bitDepth, sampleFormat);
      last = { start, count, channels };
    }
    return channelAt(last.channels as Samples[], channel);
  };
  // An encoding that the library lacks is refused here, and not halfway through a measure.
  read(0, 0, 1);
  return { rateHz: sampleRate, channelCount, frames, read };
}

export function* decode(bytes: Bytes, checkLength: LengthCheck): Generator<Audio> {
  const sound = open(bytes);
  const { rateHz, channelCount, frames } = sound;
  checkLength(frames, channelCount);
  const step = Math.ceil(pieceSamples / channelCount);
  for (let at = 0; at === 0 || at < frames; at += step) {
    const channels = Array.from({ length: channelCount }, (_, c) => sound.read(c, at, step));
    yield { rateHz, channels };
  }
}
