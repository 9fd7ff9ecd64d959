// Watches the live sound: its spectrum now, and the prediction over the last few seconds.
import type { BandPower } from '#core';
import type { Listener } from '../formats/listener.ts';
import { channelAt, type Samples } from './audio.ts';
import type { Core } from './core.ts';
import { OUTPUT } from './engine-driver.ts';
import { levelsOf } from './levels.ts';
import { metricNamed } from './measures.ts';
import { TAP_FRAMES } from './messages.ts';
import { haspiOfEars, mostWords, valuesOf, wordsOf } from './score.ts';
import {
  SPECTROGRAM_HZ,
  type SpectrumFrame,
  THIRD_OCTAVES_HZ,
  type TracePoint,
  WINDOW_SECONDS,
} from './monitor-layout.ts';

const TRACE_SECONDS = 0.5;
/** Quieter than this, the microphone is hearing the room and not a talker. */
const LEAST_SPEECH_DB_SPL = 35;

export class Monitor {
  private readonly fine: BandPower;
  private readonly thirds: BandPower;
  /** The clean sound's ears, then those of the sound at the ear. */
  private readonly window: Samples[];
  private listener?: Listener;
  private framesSeen = 0;
  private nextTraceMs = 0;

  constructor(
    private readonly core: Core,
    private readonly rateHz: number,
  ) {
    const seconds = Math.min(0.03, (0.9 * TAP_FRAMES) / rateHz);
    this.fine = new core.BandPower(rateHz, seconds, SPECTROGRAM_HZ);
    this.thirds = new core.BandPower(rateHz, seconds, THIRD_OCTAVES_HZ);
    this.window = Array.from(
      { length: 4 },
      () => new Float32Array(Math.round(WINDOW_SECONDS * rateHz)),
    );
  }

  /** Starts the window afresh, for this listener or for no prediction. */
  restart(listener: Listener | undefined): void {
    this.listener = listener;
    this.framesSeen = 0;
  }

  add(tap: Samples): SpectrumFrame {
    const channel = (output: number) =>
      tap.subarray((output - OUTPUT.clean) * TAP_FRAMES, (output - OUTPUT.clean + 1) * TAP_FRAMES);
    this.window.forEach((recent, c) =>
      recent.copyWithin(0, TAP_FRAMES).set(channel(OUTPUT.clean + c), recent.length - TAP_FRAMES),
    );
    this.framesSeen += TAP_FRAMES;
    const levels = (bands: BandPower, output: number) =>
      bands.levelsDbSpl(channel(output).subarray(0, bands.frames()));
    const louderEar = (output: number) => {
      const right = levels(this.fine, output + 1);
      return levels(this.fine, output).map((db, band) => Math.max(db, right[band] ?? db));
    };
    return {
      typicalDbSpl: louderEar(OUTPUT.typical),
      heardDbSpl: louderEar(OUTPUT.heard),
      leftDbSpl: levels(this.thirds, OUTPUT.atEar),
      rightDbSpl: levels(this.thirds, OUTPUT.atEar + 1),
    };
  }

  /** Nothing, unless a point is due. On a slow device they come further apart. */
  trace(): TracePoint | undefined {
    const { core, rateHz, listener } = this;
    const started = performance.now();
    if (!listener || started < this.nextTraceMs || this.framesSeen < (WINDOW_SECONDS / 3) * rateHz)
      return undefined;
    const recent = this.window.map((channel) => channel.subarray(-this.framesSeen));
    const reference = { rateHz, channels: recent.slice(0, 2) };
    const spoken = core.pascalsToDbSpl(levelsOf(core, reference).rms) > LEAST_SPEECH_DB_SPL;
    const processed = { rateHz, channels: recent.slice(2) };
    const sounds = { reference, processed, listener, pascalsPerUnit: 1 };
    const estimates = [listener.left, listener.right].map((audiogram, ear) =>
      core.estimatedWords(channelAt(recent, ear), channelAt(recent, ear + 2), rateHz, audiogram),
    );
    const point = {
      ...(spoken && {
        words: wordsOf(core, haspiOfEars(core, sounds)),
        estimatedWords: mostWords(estimates),
      }),
      loudnessPhons: valuesOf(core, [metricNamed(core, 'loudness-phon')], sounds)[0],
    };
    this.nextTraceMs = started + Math.max(1000 * TRACE_SECONDS, 5 * (performance.now() - started));
    return point;
  }
}
