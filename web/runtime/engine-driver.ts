// Feeds the core's live engine from loops or a microphone. It runs in the AudioWorklet, and in a
// worker to export sound. `process` creates no objects.
import type { Engine, Mixer, MixLevels, NoiseReducer } from '#core';
import type { Settings } from '../formats/settings.ts';
import type { Samples } from './audio.ts';
import type { Core } from './core.ts';
import type { Denoising } from './denoising/methods.ts';
import type { Deck } from './stage.ts';

/** Settings as the engine takes them, with every filter already designed. */
export interface EngineSettings {
  /** Absent where the path stays as it is. */
  design?: Uint8Array<ArrayBuffer>;
  levels: MixLevels;
  denoising: Denoising;
  tinnitus: Pick<Settings, 'tinnitus' | 'tinnitusEar' | 'tinnitusHz' | 'tinnitusDbSpl'>;
  levelMatched: boolean;
  volumeDb: number;
}

export type EngineUse = keyof Core['EngineUse'];

export interface Cue {
  /** Absent for the microphone. */
  loops?: Deck;
  /** Where to start, in frames. Otherwise the new loops carry on from where the old ones are. */
  from?: number;
  /** Stop at the talker's end. */
  once?: boolean;
  /** The live input is no microphone, so a steady tone in it is not to be muted. */
  neverHowls?: boolean;
}

/** The pairs of ears in the engine's buffers after `process`, as in the core's `Engine::Output`. */
export const OUTPUT = { headphones: 0, clean: 2, atEar: 4, typical: 6, heard: 8 } as const;

const DECK_CHANNELS = 6;
/** A microphone's full scale is taken to be 100 dB SPL when the level is set to 65. */
export const MICROPHONE_TRIM_DB = 35;
const MICROPHONE_TRIM = 10 ** (MICROPHONE_TRIM_DB / 20);

interface Playing extends Cue {
  position: number;
}

function copyLoop(to: Samples, loop: Samples | undefined, position: number, frames: number): void {
  if (!loop?.length) return void to.fill(0, 0, frames);
  for (let i = 0, at = position % loop.length; i < frames; i++) {
    to[i] = loop[at] ?? 0;
    if (++at === loop.length) at = 0;
  }
}

export class EngineDriver {
  readonly engine: Engine;
  readonly buffers: Samples[];
  readonly noiseReducer: NoiseReducer;
  /** Set it to start and stop. It clears itself at a howl, or at the end of a cue played once. */
  playing = false;
  private readonly core: Core;
  private readonly mixer: Mixer;
  private readonly decks: (Playing | undefined)[] = [undefined, undefined];
  private next?: Cue;
  private stopping = true;

  /** `buffers` stay valid only while the core's memory does not grow. */
  constructor(core: Core, rateHz: number, use: EngineUse = 'simulator') {
    this.core = core;
    this.engine = new core.Engine(rateHz, core.EngineUse[use]);
    this.mixer = this.engine.mixer();
    this.noiseReducer = this.engine.noiseReducer();
    this.buffers = this.engine.buffers();
  }

  apply({ design, levels, denoising, tinnitus, levelMatched, volumeDb }: EngineSettings): void {
    const { core, engine } = this;
    if (design) engine.changePath(design);
    this.mixer.setLevels(levels);
    this.noiseReducer.select(core.Denoiser[denoising.method]);
    this.noiseReducer.setStrengthDb(denoising.strengthDb);
    const on = tinnitus.tinnitus !== 'none';
    engine.setTinnitus({
      kind: core.TinnitusKind[tinnitus.tinnitus === 'none' ? 'tone' : tinnitus.tinnitus],
      pitchHz: tinnitus.tinnitusHz,
      levelDbSpl: tinnitus.tinnitusDbSpl,
      left: on && tinnitus.tinnitusEar !== 'right',
      right: on && tinnitus.tinnitusEar !== 'left',
    });
    engine.setLevelMatched(levelMatched);
    engine.setVolumeDb(volumeDb);
  }

  cue(next: Cue): void {
    this.next = next;
  }

  /** How far into the talker's loop the sound being heard is. */
  positionFrames(): number {
    const deck = this.decks[this.mixer.deck()];
    return (
      Math.max(0, (deck?.position ?? 0) - this.engine.delayFrames()) %
      (deck?.loops?.[0]?.length || 1)
    );
  }

  private stop(): void {
    this.engine.stop();
    this.stopping = true;
  }

  /** Loops cross-fade. The microphone has another delay, so it is entered and left through silence. */
  private follow(): void {
    const { engine, mixer, next } = this;
    const silent = engine.silent();
    let deck = this.decks[mixer.deck()];
    if (next && !silent && !next.loops !== !deck?.loops) this.stop();
    else if (next && (silent || mixer.settled())) {
      mixer.switchDeck(next.loops ? 1 : MICROPHONE_TRIM);
      deck = this.decks[mixer.deck()] = { ...next, position: next.from ?? deck?.position ?? 0 };
      this.next = undefined;
    }

    const ended = deck?.once === true && deck.position >= (deck.loops?.[0]?.length ?? 0);
    if (!this.stopping && (engine.howled() || (ended && !this.next))) this.playing = false;
    if (!this.playing && !this.stopping) this.stop();
    else if (this.playing && silent && deck) {
      if (ended) deck.position = 0;
      engine.start(!deck.loops, !deck.neverHowls);
      this.stopping = false;
    }
  }

  /** `live` is the microphone's channel, or one for each ear. */
  process(frames: number, live?: Float32Array[]): void {
    this.follow();
    const current = this.mixer.deck();
    const running = !this.engine.silent();
    for (let index = 0; index < this.decks.length; index++) {
      const deck = index === current || !this.mixer.settled() ? this.decks[index] : undefined;
      for (let channel = 0; channel < DECK_CHANNELS; channel++) {
        const buffer = this.buffers[index * DECK_CHANNELS + channel];
        if (!buffer) continue;
        const isNoise = channel === 2 || channel === 3;
        const input = live?.[channel % 2] ?? live?.[0];
        if (deck && !deck.loops && input && !isNoise) buffer.set(input);
        else copyLoop(buffer, deck?.loops?.[channel], deck?.position ?? 0, frames);
      }
      if (deck && running) deck.position += frames;
    }
    this.engine.process(frames);
  }
}
