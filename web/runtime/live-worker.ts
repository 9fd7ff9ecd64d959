// The audio thread's helper: renders its loops, and watches what it plays.
import { expose, transfer } from 'comlink';
import type { Listener } from '../formats/listener.ts';
import type { Settings } from '../formats/settings.ts';
import type { Samples } from './audio.ts';
import { type Core, instantiateCore } from './core.ts';
import type { SpectrumFrame, TracePoint } from './monitor-layout.ts';
import { Monitor } from './monitor.ts';
import type { Playback } from './predictor.ts';
import { copyOfDeck, type Deck, type Decode, Stage } from './stage.ts';

let core: Core;
let stage: Stage;
let monitor: Monitor;

const api = {
  async setUp(module: WebAssembly.Module, rateHz: number, decode: Decode): Promise<void> {
    core = await instantiateCore(module);
    stage = new Stage(core, rateHz, decode);
    monitor = new Monitor(core, rateHz);
  },

  async deck(settings: Settings, source: Playback): Promise<Deck> {
    return transfer(...copyOfDeck(await stage.deck(settings, source)));
  },

  watch(
    port: MessagePort,
    onSpectrum: (frame: SpectrumFrame) => void,
    onTrace: (point: TracePoint) => void,
  ): void {
    port.onmessage = ({ data }: MessageEvent<Samples>) => {
      onSpectrum(monitor.add(data));
      port.postMessage(data, [data.buffer]);
      void monitor.trace().then((point) => point && onTrace(point));
    };
  },

  recentSounds: () => monitor.recent(),

  restartTrace(listener: Listener | undefined, hasClean = true): void {
    monitor.restart(listener, hasClean);
  },
};

export type LiveWorker = typeof api;
expose(api);
