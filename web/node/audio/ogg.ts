import { createRequire } from 'node:module';
import type { Audio, Samples } from '../../runtime/audio.ts';
import type { Bytes } from './bytes.ts';
import type { LengthCheck } from './formats.ts';

// The parts of ogv.js that are used here. It calls every callback before it returns.
interface Demuxer {
  audioCodec: string | null;
  audioPackets: { data: ArrayBuffer }[];
  init(done: () => void): void;
  receiveInput(bytes: Uint8Array, done: () => void): void;
  process(done: (more: boolean) => void): void;
}

interface Decoder {
  audioFormat: { channels: number; rate: number } | null;
  audioBuffer: Samples[] | null;
  init(done: () => void): void;
  processHeader(packet: ArrayBuffer, done: (ok: number) => void): void;
  processAudio(packet: ArrayBuffer, done: (ok: number) => void): void;
}

interface Codec {
  name: 'vorbis' | 'opus';
  headerPackets: number;
  /** Frames that granule positions count but the decoder leaves out. */
  preSkip(firstPacket: Buffer): number;
}

const inputBytes = 65536;
const ignore = () => {};

async function start<Part extends Demuxer | Decoder>(name: string): Promise<Part> {
  const create = createRequire(import.meta.url)(`ogv/dist/ogv-${name}-wasm.js`) as (
    options: object,
  ) => Promise<Part>;
  // Emscripten's own `quit` sets the exit code of the process.
  const quit = () => {
    throw new Error('the decoder gave up on it');
  };
  const part = await create({ print: ignore, printErr: ignore, quit });
  part.init(ignore);
  return part;
}

/**
 * What the headers of the whole pages say (RFC 3533, section 6). The demuxer keeps granule
 * positions to itself, and passes over damaged pages and further streams without a word.
 */
function survey(bytes: Bytes) {
  let packetCount = 0;
  let firstGranule = 0;
  let lastGranule = 0;
  let serial: number | undefined;
  for (let at = 0; at + 27 <= bytes.length;) {
    const page = bytes.read(at, 27 + 255);
    if (page.toString('latin1', 0, 4) !== 'OggS') break;
    serial ??= page.readUInt32LE(14);
    if (page.readUInt32LE(14) !== serial || (at > 0 && page[5]! & 2)) {
      throw new Error('it holds more than one stream');
    }
    const lacing = page.subarray(27, 27 + page[26]!);
    at = lacing.reduce((sum, size) => sum + size, at + 27 + page[26]!);
    if (at > bytes.length) break;
    packetCount += lacing.filter((size) => size < 255).length;
    const granule = Number(page.readBigInt64LE(6));
    if (granule > 0) [firstGranule, lastGranule] = [firstGranule || granule, granule];
  }
  return { packetCount, firstGranule, lastGranule };
}

function* packetsOf(bytes: Bytes, demuxer: Demuxer, codec: Codec): Generator<ArrayBuffer> {
  for (let at = 0; at < bytes.length; at += inputBytes) {
    demuxer.receiveInput(bytes.read(at, inputBytes), ignore);
    for (let more = true; more;) demuxer.process((result) => (more = result));
    if (demuxer.audioCodec === codec.name)
      yield* demuxer.audioPackets.splice(0).map(({ data }) => data);
  }
  if (demuxer.audioCodec !== codec.name) {
    throw new Error('its header is damaged, or it holds another codec');
  }
}

function samplesOf(decoder: Decoder, packet: ArrayBuffer): Samples[] {
  decoder.audioBuffer = null;
  decoder.processAudio(packet, (ok) => {
    if (!ok) throw new Error('its audio is damaged');
  });
  return decoder.audioBuffer ?? [];
}

export async function* decodeOgg(
  bytes: Bytes,
  checkLength: LengthCheck,
  codec: Codec,
): AsyncGenerator<Audio> {
  const { packetCount, firstGranule, lastGranule } = survey(bytes);
  const demuxer = await start<Demuxer>('demuxer-ogg');
  const decoder = await start<Decoder>(`decoder-audio-${codec.name}`);
  let seen = 0;
  let frames = 0;
  let done = 0;
  for (const packet of packetsOf(bytes, demuxer, codec)) {
    if (++seen === 1) frames = lastGranule - codec.preSkip(Buffer.from(packet));
    // Both decoders give the format on the third packet, though Opus has only two headers.
    if (seen <= 3) {
      decoder.processHeader(packet, (ok) => {
        if (!ok) throw new Error('its header is damaged');
      });
    }
    // Some Vorbis encoders close the stream with an empty packet.
    if (seen <= codec.headerPackets || packet.byteLength === 0) continue;
    if (!decoder.audioFormat) throw new Error('its header is damaged');
    const { channels, rate } = decoder.audioFormat;
    if (done === 0) checkLength(lastGranule - firstGranule, channels);
    const piece = samplesOf(decoder, packet).map((x) => x.subarray(0, Math.max(0, frames - done)));
    if (!piece[0]?.length) continue;
    done += piece[0].length;
    yield { rateHz: rate, channels: piece };
  }
  if (seen !== packetCount) throw new Error('its audio is damaged');
  if (done === 0) throw new Error('it holds no audio');
}
