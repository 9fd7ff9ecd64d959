import type { Audio } from '../../runtime/audio.ts';
import type { Bytes } from './bytes.ts';

/** Throws if a sound is too long for whoever reads it. */
export type LengthCheck = (frames: number, channelCount: number) => void;

/**
 * Gives the sound in pieces of one rate and channel count: at least one, and each with samples of
 * its own. It first passes the length that the file states to `checkLength`. It throws the cause
 * of a refusal; its caller names the file.
 */
export type Decode = (
  bytes: Bytes,
  checkLength: LengthCheck,
) => Iterable<Audio> | AsyncIterable<Audio>;

export interface Format {
  name: string;
  /** What `audio-type` calls it. */
  type: string;
  load(): Promise<{ decode: Decode }>;
}

export const formats: Format[] = [
  { name: 'WAV', type: 'wav', load: () => import('./wav.ts') },
  { name: 'FLAC', type: 'flac', load: () => import('./flac.ts') },
  { name: 'MP3', type: 'mp3', load: () => import('./mp3.ts') },
  { name: 'Ogg Vorbis', type: 'oga', load: () => import('./vorbis.ts') },
  { name: 'Ogg Opus', type: 'opus', load: () => import('./opus.ts') },
];
