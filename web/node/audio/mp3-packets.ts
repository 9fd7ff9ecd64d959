// Layer III headers: ISO/IEC 11172-3 (MPEG-1) and 13818-3 (MPEG-2, and 2.5 by extension).
import type { Bytes } from './bytes.ts';

const mpeg1Kbps = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const mpeg2Kbps = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const ratesHzByVersion = [[11025, 12000, 8000], [], [22050, 24000, 16000], [44100, 48000, 32000]];

export interface Packet {
  start: number;
  end: number;
  rateHz: number;
  channelCount: number;
}

function packetAt(bytes: Bytes, at: number): Packet | undefined {
  if (at + 4 > bytes.length) return;
  const header = bytes.read(at, 4).readUInt32BE();
  if (((header >>> 16) & 0xffe6) !== 0xffe2) return;
  const version = (header >> 19) & 3;
  const kbps = (version === 3 ? mpeg1Kbps : mpeg2Kbps)[(header >> 12) & 15];
  const rateHz = ratesHzByVersion[version]?.[(header >> 10) & 3];
  if (!kbps || !rateHz) return;
  const size = Math.floor(((version === 3 ? 144e3 : 72e3) * kbps) / rateHz) + ((header >> 9) & 1);
  return { start: at, end: at + size, rateHz, channelCount: (header & 0xc0) === 0xc0 ? 1 : 2 };
}

const alike = (a: Packet, b?: Packet) =>
  a.rateHz === b?.rateHz && a.channelCount === b.channelCount;

/** Other data can look like one header, but hardly like three in a row. */
function startsRun(bytes: Bytes, packet: Packet, count = 3): boolean {
  if (count === 1 || packet.end === bytes.length) return true;
  const next = packetAt(bytes, packet.end);
  return !!next && alike(packet, next) && startsRun(bytes, next, count - 1);
}

/** Where the next header could start. */
function nextSync(bytes: Bytes, at: number): number {
  const stretch = bytes.read(at, 4096);
  const found = stretch.indexOf(0xff);
  return at + (found < 0 ? stretch.length : found);
}

/** Room for a tag with pictures in it. */
const mostBytesBetween = 16e6;

/**
 * The whole packets ("frames" in the standard), without tags or damage between them. The decoder
 * can loop for ever on anything else, and drops a packet that is followed by a tag.
 */
export function* wholePackets(bytes: Bytes): Generator<Packet> {
  let previous: Packet | undefined;
  for (let at = 0; at < bytes.length;) {
    if (at - (previous?.end ?? 0) > mostBytesBetween)
      throw new Error(`it has over ${mostBytesBetween / 1e6} MB in a row that is not audio`);
    const packet = packetAt(bytes, at);
    if (
      !packet ||
      !((at === previous?.end && alike(packet, previous)) || startsRun(bytes, packet))
    ) {
      at = nextSync(bytes, at + 1);
      continue;
    }
    if (previous && !alike(packet, previous)) {
      throw new Error('its sample rate or channel count changes part way');
    }
    if (packet.end <= bytes.length) yield packet;
    previous = packet;
    at = packet.end;
  }
}

/**
 * A silent packet of the largest size, of the same kind as `like`. A decoder passes over a packet
 * that draws on bytes from before the start; after this one, none does.
 */
export function blankPacket(like: Buffer): Buffer {
  const header = Buffer.from(like.subarray(0, 4));
  header[2] = (header[2]! & 0x0f) | 0xe0;
  return Buffer.concat([header], packetAt({ length: 4, read: () => header }, 0)?.end);
}
