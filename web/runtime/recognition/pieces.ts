// Cuts a long sound, in its pauses, into pieces that the recogniser can take.
import type { Core } from '../core.ts';
import { levelsOf } from '../levels.ts';
import { type Recording, secondsOf } from '../recording.ts';

/** Whisper takes 30 s, but then it sometimes skips a sentence. */
const LONGEST_SECONDS = 20;
const SHORTEST_SECONDS = 8;
const PAUSE_SECONDS = 0.2;

/** In seconds. */
export type Span = [start: number, end: number];

export function excerptOf(sound: Recording, span: Span): Recording {
  const [first = 0, end = 0] = span.map((seconds) =>
    Math.min(sound.frames, Math.max(0, Math.round(seconds * sound.rateHz))),
  );
  return {
    rateHz: sound.rateHz,
    channelCount: sound.channelCount,
    frames: end - first,
    read: (channel, start, count) =>
      first + start < end
        ? sound.read(channel, first + start, Math.min(count, end - first - start))
        : new Float32Array(),
  };
}

export function piecesOf(core: Core, sound: Recording): Span[] {
  const end = secondsOf(sound);
  const pieces: Span[] = [];
  let start = 0;
  while (end - start > LONGEST_SECONDS) {
    const latest = Math.min(start + LONGEST_SECONDS, end - SHORTEST_SECONDS);
    let pause = { at: latest, rms: Infinity };
    for (let at = latest; at >= start + SHORTEST_SECONDS; at -= PAUSE_SECONDS / 4) {
      const around = excerptOf(sound, [at - PAUSE_SECONDS / 2, at + PAUSE_SECONDS / 2]);
      const { rms } = levelsOf(core, around);
      if (rms < pause.rms) pause = { at, rms };
    }
    pieces.push([start, pause.at]);
    start = pause.at;
  }
  return [...pieces, [start, end]];
}
