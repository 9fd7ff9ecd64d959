// What the monitor reports.
import type { Words } from '#core';

export const WINDOW_SECONDS = 4;
/** Twelve bands an octave, from 125 Hz to 10 kHz. */
export const SPECTROGRAM_HZ = Array.from({ length: 77 }, (_, i) => 125 * 2 ** (i / 12));
export const THIRD_OCTAVES_HZ = Array.from({ length: 16 }, (_, i) => 250 * 2 ** (i / 3));

export interface SpectrumFrame {
  /** At `SPECTROGRAM_HZ`. */
  typicalDbSpl: Float32Array;
  heardDbSpl: Float32Array;
  /** What reaches each ear, at `THIRD_OCTAVES_HZ`. */
  leftDbSpl: Float32Array;
  rightDbSpl: Float32Array;
}

export interface TracePoint {
  /** Absent while nobody speaks. */
  words?: Words;
  /** Why there are none, where the learned predictor should give them. */
  without?: 'loading' | 'notLoaded';
  loudnessPhons?: number;
}
