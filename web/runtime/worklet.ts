// The audio thread. It never waits: a worker that is late simply finds less to do.
import type { NetworkLink } from '#core';
import type { Samples } from './audio.ts';
import { instantiateCore } from './core.ts';
import { EngineDriver, OUTPUT } from './engine-driver.ts';
import {
  type Command,
  type EngineStatus,
  type NetworkMessage,
  PROCESSOR_NAME,
  type ProcessorOptions,
  type SetUpFailure,
  TAP_CHANNELS,
  TAP_FRAMES,
} from './messages.ts';

declare const sampleRate: number;
declare const registerProcessor: (name: string, processor: unknown) => void;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };

const STATUS_SECONDS = 0.1;
const SPARE_TAPS = 8;
/** Playback can wait for a batch of frames, which a GPU needs; the microphone cannot. */
const PLAYBACK_BATCH_FRAMES = 8;

class NetworkExchange {
  private readonly link: NetworkLink;
  private readonly port: MessagePort;
  private readonly transfer: Samples;
  private spare?: Samples;

  constructor(link: NetworkLink, port: MessagePort) {
    this.link = link;
    this.port = port;
    this.transfer = link.transfer();
    this.spare = new Float32Array(this.transfer.length);
    port.onmessage = ({ data: { firstFrame, frames, data } }: MessageEvent<NetworkMessage>) => {
      this.transfer.set(data);
      link.deliver(firstFrame, frames);
      this.spare = data;
    };
  }

  request(leastFrames: number): void {
    const data = this.spare;
    const frames = this.link.waitingFrames();
    if (!data || frames < leastFrames) return;
    const firstFrame = this.link.take();
    data.set(this.transfer);
    this.spare = undefined;
    this.port.postMessage({ firstFrame, frames, data } satisfies NetworkMessage, [data.buffer]);
  }

  close(): void {
    this.port.close();
  }
}

class Tap {
  private readonly port: MessagePort;
  private readonly spares = Array.from(
    { length: SPARE_TAPS },
    () => new Float32Array(TAP_CHANNELS * TAP_FRAMES),
  );
  private filled = 0;

  constructor(port: MessagePort) {
    this.port = port;
    port.onmessage = ({ data }: MessageEvent<Samples>) => this.spares.push(data);
  }

  add(buffers: Samples[], frames: number): void {
    for (let t = 0; t < frames; t++) {
      const tap = this.spares[0];
      if (!tap) return;
      for (let c = 0; c < TAP_CHANNELS; c++)
        tap[c * TAP_FRAMES + this.filled] = buffers[OUTPUT.clean + c]?.[t] ?? 0;
      if (++this.filled < TAP_FRAMES) continue;
      this.filled = 0;
      this.port.postMessage(this.spares.shift(), [tap.buffer]);
    }
  }
}

class Processor extends AudioWorkletProcessor {
  private driver?: EngineDriver;
  private network?: NetworkExchange;
  private tap?: Tap;
  private wantsNetwork = false;
  private microphone = false;
  private monitoring = true;
  private closing = false;
  private commands = 0;
  private busyMs = 0;
  private framesToStatus = 0;

  constructor({ processorOptions }: { processorOptions: ProcessorOptions }) {
    super();
    const { module, use, fadeUpSlowly, commands = [] } = processorOptions;
    instantiateCore(module)
      .then((core) => {
        const driver = new EngineDriver(core, sampleRate, use);
        if (fadeUpSlowly) driver.engine.fadeUpSlowly();
        this.setUp(driver, commands);
      })
      // A rejection raises no `processorerror`.
      .catch((error: unknown) =>
        this.port.postMessage({ failure: String(error) } satisfies SetUpFailure),
      );
  }

  private setUp(driver: EngineDriver, commands: Command[]): void {
    this.driver = driver;
    const obey = (data: Command) => {
      if ('settings' in data) {
        driver.apply(data.settings);
        this.wantsNetwork = !!data.settings.denoising.model;
      } else if ('cue' in data) {
        driver.cue(data.cue);
        this.microphone = !data.cue.loops;
      } else if ('playing' in data) {
        driver.playing = data.playing;
        this.commands++;
      } else if ('close' in data) {
        this.closing = true;
      } else if ('networkPort' in data) {
        this.network?.close();
        this.network = new NetworkExchange(driver.noiseReducer[data.kind](), data.networkPort);
      } else if ('monitoring' in data) this.monitoring = data.monitoring;
      else this.tap = new Tap(data.monitorPort);
    };
    this.port.onmessage = ({ data }: MessageEvent<Command>) => obey(data);
    commands.forEach(obey);
    // The engine takes them up, so that the first status has the delay that they bring.
    driver.process(0);
    this.report(driver);
  }

  private report(driver: EngineDriver): void {
    const { engine, playing } = driver;
    this.framesToStatus = STATUS_SECONDS * sampleRate;
    this.port.postMessage({
      playing,
      silent: engine.silent(),
      positionSeconds: driver.positionFrames() / sampleRate,
      delaySeconds: engine.delayFrames() / sampleRate,
      tooLoud: engine.tooLoud(),
      howled: engine.howled(),
      tinnitusLimited: engine.tinnitusLimited(),
      networkShare: driver.noiseReducer.networkShare(),
      attenuationDb: driver.noiseReducer.attenuationDb(),
      load: this.busyMs / (1000 * STATUS_SECONDS),
      commands: this.commands,
    } satisfies EngineStatus);
    this.busyMs = 0;
  }

  process(inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    const { driver } = this;
    const ears = outputs[0];
    const frames = ears?.[0]?.length;
    if (!driver || !ears || !frames) return true;
    // A worklet's only clock counts whole milliseconds, which is right on average.
    const startedMs = Date.now();
    if (this.closing) driver.playing = false;
    driver.process(frames, inputs[0]);
    for (let ear = 0; ear < ears.length; ear++) {
      const from = driver.buffers[OUTPUT.headphones + ear];
      const to = ears[ear];
      if (from && to) for (let t = 0; t < frames; t++) to[t] = from[t] ?? 0;
    }
    if (driver.playing && this.monitoring) this.tap?.add(driver.buffers, frames);
    if (this.wantsNetwork) this.network?.request(this.microphone ? 1 : PLAYBACK_BATCH_FRAMES);
    this.busyMs += Date.now() - startedMs;
    this.framesToStatus -= frames;
    if (this.framesToStatus <= 0) this.report(driver);
    return !(this.closing && driver.engine.silent());
  }
}

registerProcessor(PROCESSOR_NAME, Processor);
