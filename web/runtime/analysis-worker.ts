// Everything slow that the sound does not wait for: predictions, DHASP and export.
import { expose, transfer } from 'comlink';
import type { Fitting } from '../formats/fitting.ts';
import type { Settings } from '../formats/settings.ts';
import { Assessor } from './assessor.ts';
import { type Core, instantiateCore } from './core.ts';
import { Answerer } from './denoising/answerer.ts';
import { denoisingOf, type Model } from './denoising/methods.ts';
import type { Network } from './denoising/network.ts';
import { probe } from './denoising/probe.ts';
import { inTurn } from './in-turn.ts';
import { type NoPrediction, type Playback, type Prediction, Predictor } from './predictor.ts';
import { Recent } from './recent.ts';
import { type Decode, Stage } from './stage.ts';

const EXPORT_RATE_HZ = 44100;

let compiled: WebAssembly.Module;
let decoder: Decode;
let core: Core;
let predictor: Predictor;
let assessor: Assessor;
let steps: Generator<Fitting> | undefined;

const networks = new Recent<Network>(3);

function networkFor({ url }: Pick<Model, 'url'>): Promise<Network> {
  return networks.get(url, async () =>
    (await import('./denoising/backends.ts')).loadNetwork(url, 'wasm'),
  );
}

let current = new AbortController();

const api = {
  async setUp(module: WebAssembly.Module, decode: Decode): Promise<void> {
    [compiled, decoder, core] = [module, decode, await instantiateCore(module)];
    predictor = new Predictor(core, new Stage(core, core.fitRateHz, decode), networkFor);
    assessor = new Assessor(core, predictor);
  },

  predict: (settings: Settings, source: Playback) =>
    inTurn(() => predictor.predict(settings, source)),

  /** As `predict`, but `overtake` makes it give up at its next checkpoint, and return nothing. */
  async predictUntilOvertaken(
    settings: Settings,
    source: Playback,
  ): Promise<Prediction | NoPrediction | undefined> {
    const { signal } = current;
    const checkpoint = async () => {
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
    };
    return inTurn(() => predictor.predict(settings, source, checkpoint)).catch((error: unknown) => {
      if (signal.aborted) return undefined;
      throw error;
    });
  },

  /** Not in turn, so that nothing else waits for the download. */
  async loadLearned(): Promise<void> {
    await (await import('./learned/in-page.ts')).shippedModel();
  },

  /** As `predict`, but by the learned predictor, which needs no clean version of the sound. */
  estimate: (settings: Settings, source: Playback) =>
    inTurn(async () =>
      (await import('./learned/in-page.ts')).estimatePlayback(core, predictor, settings, source),
    ),

  impression: (settings: Settings, source: Playback) =>
    inTurn(() => assessor.impression(settings, source)),

  measure: (settings: Settings, source: Playback, names: string[]) =>
    inTurn(() => assessor.measure(settings, source, names)),

  /** Without the clean voice. */
  atEars: (settings: Settings, source: Playback) =>
    inTurn(async () => {
      const sounds = await predictor.atEars(settings, source);
      return typeof sounds === 'string' ? sounds : { ...sounds, reference: undefined };
    }),

  overtake(): void {
    current.abort();
    current = new AbortController();
  },

  async startOptimising(settings: Settings, source: Playback, method: string): Promise<void> {
    api.stopOptimising();
    steps = await inTurn(() => predictor.optimiser(settings, source, method));
  },

  /** The fitting after that many more steps, or nothing once it is final. */
  optimiseFurther(count: number): Fitting | undefined {
    let fitting: Fitting | undefined;
    for (let step = 0; step < count; step++)
      fitting = (steps?.next().value as Fitting | undefined) ?? fitting;
    return fitting;
  },

  stopOptimising(): void {
    steps?.return(undefined);
  },

  /** Refuses a model that breaks the contract, in its graph or as it runs. */
  checkModel: (url: string) =>
    inTurn(async () => {
      const network = await networkFor({ url });
      await probe(network, 1, 2);
      await probe(network, 3, 1);
      return network.contract;
    }),

  /** A 16-bit WAV file. */
  async exportWav(settings: Settings, source: Playback): Promise<Uint8Array<ArrayBuffer>> {
    const [{ exportSound }, { encodeWaveFromFloat32Channels }] = await Promise.all([
      import('./export-sound.ts'),
      import('@echogarden/wave-codec'),
    ]);
    const deck = await new Stage(core, EXPORT_RATE_HZ, decoder).deck(settings, source);
    const { model } = denoisingOf(settings, source);
    const answerer =
      settings.mode === 'aided' && model
        ? new Answerer(core, await networkFor(model), EXPORT_RATE_HZ, 2)
        : undefined;
    const { channels, rateHz } = await inTurn(async () =>
      exportSound(
        await instantiateCore(compiled),
        settings,
        source,
        deck,
        EXPORT_RATE_HZ,
        answerer,
      ),
    ).finally(() => answerer?.delete());
    const bytes = encodeWaveFromFloat32Channels(channels, rateHz, 16) as Uint8Array<ArrayBuffer>;
    return transfer(bytes, [bytes.buffer]);
  },
};

export type AnalysisWorker = typeof api;
expose(api);
