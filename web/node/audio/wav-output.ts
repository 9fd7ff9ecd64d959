// Writing 32-bit float WAV, a piece at a time.
import { type FileHandle, writeFile } from 'node:fs/promises';
import { float32ChannelsToBuffer, SampleFormat } from '@echogarden/wave-codec';
import { WaveFormatHeader } from '@echogarden/wave-codec/dist/WaveFormatHeader.js';
import type { Samples } from '../../runtime/audio.ts';
import { inPieces, type SoundStream } from '../../runtime/sound-stream.ts';

const pieceFrames = 4096;

function headerOf({ rateHz, channelCount, frames }: Omit<SoundStream, 'pieces'>): Buffer {
  const dataBytes = 4 * frames * channelCount;
  // The plain form of the header: sox warns about extensible float.
  const fmt = new WaveFormatHeader(channelCount, rateHz, 32, SampleFormat.Float).serialize(false);
  const header = Buffer.concat([Buffer.from('RIFF....WAVE'), fmt, Buffer.from('data....')]);
  header.writeUInt32LE(header.length - 8 + dataBytes, 4);
  header.writeUInt32LE(dataBytes, header.length - 4);
  return header;
}

const headerBytes = headerOf({ rateHz: 1, channelCount: 1, frames: 0 }).length;

export function checkWavLength(frames: number, channelCount: number): void {
  if (headerBytes + 4 * frames * channelCount >= 2 ** 32)
    throw new Error('the sound is too long, since a WAV file holds at most 4 GB');
}

async function* encode(sound: SoundStream): AsyncGenerator<Uint8Array> {
  checkWavLength(sound.frames, sound.channelCount);
  yield headerOf(sound);
  for await (const piece of inPieces(sound, pieceFrames))
    yield float32ChannelsToBuffer(piece, 32, SampleFormat.Float);
}

/** Into an empty file. */
export function writeSamples(file: FileHandle, sound: SoundStream): Promise<void> {
  return writeFile(file, encode(sound));
}

/** Passes what `writeSamples` wrote through `change`, with the channels interleaved. */
export async function rewriteSamples(
  file: FileHandle,
  change: (samples: Samples) => Samples,
): Promise<void> {
  const samples = new Float32Array(16 * pieceFrames);
  for (let at = headerBytes; ;) {
    const { bytesRead } = await file.read(samples, 0, samples.byteLength, at);
    if (bytesRead === 0) return;
    const changed = change(samples.subarray(0, bytesRead / 4));
    at += (await file.write(new Uint8Array(changed.buffer), 0, bytesRead, at)).bytesWritten;
  }
}
