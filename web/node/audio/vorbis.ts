import type { Decode } from './formats.ts';
import { decodeOgg } from './ogg.ts';

export const decode: Decode = (bytes, checkLength) =>
  decodeOgg(bytes, checkLength, { name: 'vorbis', headerPackets: 3, preSkip: () => 0 });
