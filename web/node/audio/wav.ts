import {
  bufferToFloat32Channels,
  float32ChannelsToBuffer,
  SampleFormat,
} from '@echogarden/wave-codec';
import { WaveFormatHeader } from '@echogarden/wave-codec/dist/WaveFormatHeader.js';
import { type Audio, channelAt, type Samples } from '../../runtime/audio.ts';
import type { Recording } from '../../runtime/recording.ts';
import { allocate } from './samples.ts';

/** The library copies its input several times, so it is given a block at a time. */
const blockFrames = 65536;

/** A file's bytes, in memory or on disk. `read` gives fewer at the end, and may reuse its buffer. */
export interface Bytes {
  length: number;
  read(start: number, count: number): Buffer;
}

/** The library's own search misses the pad after an odd chunk, and refuses trailing tags. */
function findChunk(bytes: Bytes, id: 'fmt ' | 'data'): { start: number; size: number } {
  // A writer to a pipe cannot go back to fill in sizes, and leaves them zero or huge.
  const finished = bytes.read(4, 4).readUInt32LE() + 8 === bytes.length;
  for (let at = 12; at + 8 <= bytes.length;) {
    const header = bytes.read(at, 8);
    const [size, left] = [header.readUInt32LE(4), bytes.length - at - 8];
    if (header.toString('latin1', 0, 4) === id)
      return { start: at + 8, size: size === 0 && !finished ? left : Math.min(size, left) };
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
      const found = bytes.read(data.start + start * blockAlign, size);
      // Typed arrays need an alignment that the data chunk may lack.
      const block = found.byteOffset === 0 ? found : new Uint8Array(found);
      const channels = bufferToFloat32Channels(block, channelCount, bitDepth, sampleFormat);
      last = { start, count, channels };
    }
    return channelAt(last.channels as Samples[], channel);
  };
  // An encoding that the library lacks is refused here, and not halfway through a measure.
  read(0, 0, 1);
  return { rateHz: sampleRate, channelCount, frames, read };
}

export function decode(bytes: Buffer): Audio {
  const sound = open({
    length: bytes.length,
    read: (start, count) => bytes.subarray(start, start + count),
  });
  const channels = allocate(sound.frames, sound.channelCount);
  for (let at = 0; at < sound.frames; at += blockFrames)
    channels.forEach((samples, c) => samples.set(sound.read(c, at, blockFrames), at));
  return { channels, rateHz: sound.rateHz };
}

/** A 32-bit float WAV file, piece by piece. */
export function* encode({ channels, rateHz }: Audio): Generator<Uint8Array> {
  const frames = channels[0]?.length ?? 0;
  const dataBytes = 4 * frames * channels.length;
  // The plain form of the header: sox warns about extensible float.
  const fmt = new WaveFormatHeader(channels.length, rateHz, 32, SampleFormat.Float).serialize(
    false,
  );
  const header = Buffer.concat([Buffer.from('RIFF....WAVE'), fmt, Buffer.from('data....')]);
  const riffBytes = header.length - 8 + dataBytes;
  if (riffBytes >= 2 ** 32) throw new Error('a WAV file holds at most 4 GB');
  header.writeUInt32LE(riffBytes, 4);
  header.writeUInt32LE(dataBytes, header.length - 4);
  yield header;
  for (let at = 0; at < frames; at += blockFrames) {
    const block = channels.map((samples) => samples.subarray(at, at + blockFrames));
    yield float32ChannelsToBuffer(block, 32, SampleFormat.Float);
  }
}
