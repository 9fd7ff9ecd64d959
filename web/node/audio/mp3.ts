import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { bufferToFloat32Channels, SampleFormat } from '@echogarden/wave-codec';
import { Decoder } from 'minimp3-wasm';
import type { Audio, Samples } from '../../runtime/audio.ts';
import type { Bytes } from './bytes.ts';
import type { LengthCheck } from './formats.ts';
import { blankPacket, type Packet, wholePackets } from './mp3-packets.ts';

const wasmPath = createRequire(import.meta.url).resolve('minimp3-wasm/dist/decoder.opt.wasm');

/** The delay of a layer III decoder's filter bank, which LAME's figures leave out. */
const decoderDelayFrames = 529;
/**
 * The library cannot be given more data, so it starts afresh on each batch of packets, after a
 * run-up through those before. A packet draws on at most 511 earlier bytes: 85 of the smallest.
 */
const batchPackets = 1000;
const runUpPackets = 90;
const pieceFrames = 16384;

/** Where the sound starts and ends in `frames` of output, by the first packet's Xing/LAME tag. */
function gaplessRange(bytes: Buffer, frames: number, packetFrames: number): [number, number] {
  const tag = bytes.toString('latin1', 0, 42).search(/Xing|Info/);
  if (tag < 0 || bytes.length < tag + 144) return [0, frames];
  const flags = bytes.readUInt32BE(tag + 4);
  // The optional fields: packet count, byte count, seek table, quality.
  const lame = [4, 4, 100, 4].reduce((at, size, bit) => at + ((flags >> bit) & 1) * size, tag + 8);
  if (!/LAME|Lavf|Lavc/.test(bytes.toString('latin1', lame, lame + 4))) {
    return [packetFrames, frames];
  }
  const delayAndPadding = bytes.readUIntBE(lame + 21, 3);
  const start = packetFrames + (delayAndPadding >> 12) + decoderDelayFrames;
  const stated = flags & 1 ? (bytes.readUInt32BE(tag + 8) + 1) * packetFrames : 0;
  // More than is stated means files joined end to end, and the tag describes only the first.
  if (frames > stated) return [start, frames];
  return [start, Math.min(frames, stated - (delayAndPadding & 0xfff) + decoderDelayFrames)];
}

function* batchesOf(bytes: Bytes): Generator<Buffer[]> {
  const batch: Buffer[] = [];
  for (const { start, end } of wholePackets(bytes)) {
    if (batch.length === batchPackets) yield batch.splice(0);
    batch.push(Buffer.from(bytes.read(start, end - start)));
  }
  yield batch;
}

/** Interleaved. Damaged packets leave its end unwritten, so each call has a fresh memory. */
function pcmOf(decoder: WebAssembly.Module, packets: Buffer[]): Int16Array {
  const data = Buffer.concat(packets);
  // The library puts its 16-bit output straight after the input, whose length must be even.
  const padded = Buffer.concat([Buffer.alloc(data.length % 2), data]);
  return new Decoder(new WebAssembly.Instance(decoder).exports, padded).decode(-1).pcm;
}

export async function* decode(bytes: Bytes, checkLength: LengthCheck): AsyncGenerator<Audio> {
  let first: Packet | undefined;
  let packetCount = 0;
  for (const packet of wholePackets(bytes)) {
    first ??= packet;
    packetCount++;
  }
  if (!first) throw new Error('it holds no layer III audio');
  const { rateHz, channelCount } = first;
  const packetFrames = rateHz >= 32000 ? 1152 : 576;
  const frames = packetCount * packetFrames;
  checkLength(frames, channelCount);
  const [start, end] = gaplessRange(bytes.read(first.start, 256), frames, packetFrames);

  const decoder = await WebAssembly.compile(await readFile(wasmPath));
  let runUp: Buffer[] = [];
  let done = 0;
  for (const batch of batchesOf(bytes)) {
    const pcm = pcmOf(decoder, [...runUp, ...batch]).subarray(
      -batch.length * packetFrames * channelCount,
    );
    const wanted = pcm.subarray(
      Math.max(0, start - done) * channelCount,
      Math.max(0, end - done) * channelCount,
    );
    for (let at = 0; at < wanted.length; at += pieceFrames * channelCount) {
      const { buffer } = wanted.slice(at, at + pieceFrames * channelCount);
      const channels = bufferToFloat32Channels(
        new Uint8Array(buffer),
        channelCount,
        16,
        SampleFormat.PCM,
      );
      yield { rateHz, channels: channels as Samples[] };
    }
    done += pcm.length / channelCount;
    runUp = [blankPacket(batch[0]!), ...batch.slice(-runUpPackets)];
  }
  if (Math.min(done, end) <= start) throw new Error('it holds no audio');
}
