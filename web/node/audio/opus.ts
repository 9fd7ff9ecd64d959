import type { Decode } from './formats.ts';
import { decodeOgg } from './ogg.ts';

/** Always 48 kHz. The header's layout is in RFC 7845, section 5.1. */
export const decode: Decode = (bytes, checkLength) =>
  decodeOgg(bytes, checkLength, {
    name: 'opus',
    headerPackets: 2,
    preSkip: (head) => head.readUInt16LE(10),
  });
