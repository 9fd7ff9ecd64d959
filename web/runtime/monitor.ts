// Watches the live sound: its spectrum now, and the prediction over the last few seconds.
import type { BandPower } from '#core';
import type { Listener } from '../formats/listener.ts';
import type { Audio, Samples } from './audio.ts';
import type { Core } from './core.ts';
import { OUTPUT } from './engine-driver.ts';
import type * as Learned from './learned/in-page.ts';
import { levelsOf } from './levels.ts';
import { metricNamed } from './measures.ts';
import { TAP_FRAMES } from './messages.ts';
import { type Comparison, haspiOfEars, valuesOf, wordsOf } from './score.ts';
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
  private readonly core: Core;
  private readonly rateHz: number;
  private readonly fine: BandPower;
  private readonly thirds: BandPower;
  /** The clean sound's ears, then those of the sound at the ear. */
  private readonly window: Samples[];
  private listener?: Listener;
  private hasClean = true;
  private learned?: typeof Learned | TracePoint['without'];
  private framesSeen = 0;
  private nextTraceMs = 0;

  constructor(core: Core, rateHz: number) {
    this.core = core;
    this.rateHz = rateHz;
    const seconds = Math.min(0.03, (0.9 * TAP_FRAMES) / rateHz);
    this.fine = new core.BandPower(rateHz, seconds, SPECTROGRAM_HZ);
    this.thirds = new core.BandPower(rateHz, seconds, THIRD_OCTAVES_HZ);
    this.window = Array.from(
      { length: 4 },
      () => new Float32Array(Math.round(WINDOW_SECONDS * rateHz)),
    );
  }

  /**
   * Starts the window afresh, for this listener or for no prediction. A sound with no clean version
   * needs the learned predictor, which is fetched then, or fetched again if that failed.
   */
  restart(listener: Listener | undefined, hasClean: boolean): void {
    [this.listener, this.hasClean, this.framesSeen] = [listener, hasClean, 0];
    if (!hasClean && (this.learned ?? 'notLoaded') === 'notLoaded') void this.loadLearned();
  }

  private async loadLearned(): Promise<void> {
    this.learned = 'loading';
    try {
      const learned = await import('./learned/in-page.ts');
      await learned.shippedModel();
      this.learned = learned;
    } catch {
      this.learned = 'notLoaded';
    }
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

  private async words(sounds: Comparison): Promise<TracePoint> {
    const { core, learned } = this;
    if (this.hasClean) return { words: wordsOf(core, haspiOfEars(core, sounds)) };
    if (typeof learned === 'string') return { without: learned };
    const words = await learned?.estimateWords(core, sounds);
    return typeof words === 'object' ? { words } : {};
  }

  /** The window so far; nothing until it is a third full, or where there is no prediction. */
  recent(): (Comparison & { reference: Audio }) | undefined {
    const { rateHz, listener } = this;
    if (!listener || this.framesSeen < (WINDOW_SECONDS / 3) * rateHz) return undefined;
    const recent = this.window.map((channel) => channel.slice(-this.framesSeen));
    const reference = { rateHz, channels: recent.slice(0, 2) };
    const processed = { rateHz, channels: recent.slice(2) };
    return { reference, processed, listener, pascalsPerUnit: 1 };
  }

  /** Nothing, unless a point is due. On a slow device they come further apart. */
  async trace(): Promise<TracePoint | undefined> {
    const { core } = this;
    const started = performance.now();
    const sounds = started < this.nextTraceMs ? undefined : this.recent();
    if (!sounds) return undefined;
    const spoken = core.pascalsToDbSpl(levelsOf(core, sounds.reference).rms) > LEAST_SPEECH_DB_SPL;
    // The network answers later, and no other point may start meanwhile.
    this.nextTraceMs = Infinity;
    try {
      const [loudnessPhons] = valuesOf(core, [metricNamed(core, 'loudness-phon')], sounds);
      return { ...(spoken && (await this.words(sounds))), loudnessPhons };
    } finally {
      const spentMs = performance.now() - started;
      this.nextTraceMs = started + Math.max(1000 * TRACE_SECONDS, 5 * spentMs);
    }
  }
}
