// Sound and hearing in the same 64 bands: the shipped predictor's two features.
import type { Audiogram } from '../../formats/listener.ts';
import type { Samples } from '../audio.ts';
import type { Core } from '../core.ts';
import { CLIP_RATE_HZ } from './clip.ts';

/** Evenly spaced in mels from 80 to 7600 Hz, so that the lowest resolve a voice's harmonics. */
const BANDS_HZ = Array.from({ length: 64 }, (_, i) => 780 * (8300 / 780) ** (i / 63) - 700);
const FRAME_SECONDS = 0.032;

/** In dB SPL, for frames that overlap by half. */
export function bandLevels(core: Core, pascals: Samples): Samples[] {
  const bands = new core.BandPower(CLIP_RATE_HZ, FRAME_SECONDS, BANDS_HZ);
  const hop = bands.frames() / 2;
  const levels = Array.from({ length: Math.floor(pascals.length / hop) - 1 }, (_, i) =>
    bands.levelsDbSpl(pascals.subarray(i * hop, (i + 2) * hop)),
  );
  bands.delete();
  return levels;
}

/** The thresholds in dB HL, and then their conductive parts. */
export function bandThresholds(core: Core, ear: Audiogram): number[][] {
  return [ear.levelsDbHl, ear.airBoneGapsDb ?? ear.levelsDbHl.map(() => 0)].map((curve) =>
    BANDS_HZ.map((hz) => core.curveAt(ear.frequenciesHz, curve, hz)),
  );
}
