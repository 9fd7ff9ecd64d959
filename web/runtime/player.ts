// The live sound, from the page's side: an AudioContext, the worklet and the workers that serve it.
import { proxy, transfer } from 'comlink';
import type { Settings } from '../formats/settings.ts';
import { watchClock } from './clock-watch.ts';
import type { Core } from './core.ts';
import { LiveNetwork, type NetworkEvents } from './denoising/live-network.ts';
import { setAudioSession, startEngine } from './engine-node.ts';
import { designOf, engineSettingsOf } from './engine-settings.ts';
import { hearingOf } from './hearing.ts';
import { Latest } from './latest.ts';
import type { LiveWorker } from './live-worker.ts';
import type { Command, EngineStatus, ProcessorOptions } from './messages.ts';
import type { SpectrumFrame, TracePoint } from './monitor-layout.ts';
import { inScene, SCENES, type Source } from './scenes.ts';
import { deckKey, type Decode } from './stage.ts';
import { type StartedWorker, startWorker } from './workers.ts';

export interface PlayerEvents extends NetworkEvents {
  status: (status: EngineStatus) => void;
  spectrum: (frame: SpectrumFrame) => void;
  trace: (point: TracePoint) => void;
  /** The sounds could not be had, so what plays is not what was asked for. */
  unplayable: (error: unknown) => void;
  /** The engine has failed, or the device has stopped and would not start again. */
  stuck: () => void;
}

/** The engine's fade-out, with room for a slow device. */
export const FADE_OUT_MS = 300;

export class Player {
  private readonly context: AudioContext;
  private readonly node: AudioWorkletNode;
  private readonly core: Core;
  private readonly live: StartedWorker<LiveWorker>;
  private readonly decks: Latest;
  private readonly sent = { hearing: '', deck: '', talker: '' };
  private readonly network: LiveNetwork;
  private input?: MediaStreamAudioSourceNode;
  private commands = 0;
  /** What the engine was last told. It can stop by itself. */
  shouldPlay = false;

  private constructor(
    context: AudioContext,
    node: AudioWorkletNode,
    core: Core,
    live: StartedWorker<LiveWorker>,
    module: WebAssembly.Module,
    events: PlayerEvents,
  ) {
    this.context = context;
    this.node = node;
    this.core = core;
    this.live = live;
    this.network = new LiveNetwork(module, context.sampleRate, events, (networkPort, kind) =>
      this.send({ networkPort, kind }, [networkPort]),
    );
    this.decks = new Latest(events.unplayable);
    watchClock(context, () => this.shouldPlay, events.stuck);
    node.onprocessorerror = events.stuck;
    node.port.onmessage = ({ data }: MessageEvent<EngineStatus>) => {
      if (data.commands < this.commands) return;
      if (!data.playing && data.silent) void context.suspend();
      events.status(data);
    };
  }

  static async create(
    context: AudioContext,
    options: ProcessorOptions,
    core: Core,
    decode: Decode,
    events: PlayerEvents,
  ): Promise<Player> {
    const { module } = options;
    const live = startWorker<LiveWorker>('live-worker');
    const [node] = await Promise.all([
      startEngine(context, options),
      Promise.race([live.failed, live.api.setUp(module, context.sampleRate, proxy(decode))]),
    ]).catch((error: unknown) => {
      live.terminate();
      throw error;
    });
    const player = new Player(context, node, core, live, module, events);
    const { port1, port2 } = new MessageChannel();
    player.send({ monitorPort: port1 }, [port1]);
    await live.api.watch(transfer(port2, [port2]), proxy(events.spectrum), proxy(events.trace));
    return player;
  }

  private send(command: Command, transferred: Transferable[] = []): void {
    this.node.port.postMessage(command, transferred);
  }

  /** Resolves once the engine has the sounds for these settings. */
  update(settings: Settings, source: Source, volumeDb: number): Promise<void> {
    const hearing = hearingOf(this.core, settings);
    const hearingKey = JSON.stringify([hearing.listener, hearing.fitting, hearing.implants]);
    const design =
      hearingKey === this.sent.hearing
        ? undefined
        : designOf(this.core, hearing, this.context.sampleRate);
    this.sent.hearing = hearingKey;
    const engineSettings = engineSettingsOf(this.core, settings, source, volumeDb);
    this.send({ settings: { ...engineSettings, design } }, design && [design.buffer]);
    this.network.follow(engineSettings.denoising.model, settings.backend);

    const talker = JSON.stringify([
      source,
      source.kind === 'scene' && [settings.voice, SCENES[settings.scene].sound],
    ]);
    if (design ?? talker !== this.sent.talker) {
      const speech = source.kind !== 'scene' || !SCENES[settings.scene].sound;
      void this.live.api.restartTrace(
        speech && !hearing.implants ? hearing.listener : undefined,
        inScene(source),
      );
    }
    return this.decks.run(async () => {
      const key = deckKey(settings, source);
      if (key === this.sent.deck) return;
      const loops =
        source.kind === 'microphone' ? undefined : await this.live.api.deck(settings, source);
      const cue = {
        loops,
        from: talker === this.sent.talker ? undefined : 0,
        once: source.kind === 'sentence',
      };
      this.send({ cue }, [...new Set(loops?.map(({ buffer }) => buffer))]);
      Object.assign(this.sent, { deck: key, talker });
    });
  }

  listenTo(microphone: MediaStream | undefined): void {
    this.input?.disconnect();
    this.input = microphone && this.context.createMediaStreamSource(microphone);
    this.input?.connect(this.node);
    setAudioSession(microphone ? 'play-and-record' : 'playback');
  }

  /** The last few seconds at the ears, as far as they have been monitored. */
  recentSounds() {
    return this.live.api.recentSounds();
  }

  /** The spectrum and the trace. */
  setMonitoring(monitoring: boolean): void {
    this.send({ monitoring });
  }

  /** Fades out, and then gives up the device and the workers. */
  close(): void {
    this.node.port.onmessage = null;
    void this.setPlaying(false);
    this.network.stop();
    this.live.terminate();
    setTimeout(() => void this.context.close(), FADE_OUT_MS);
  }

  async setPlaying(playing: boolean): Promise<void> {
    this.commands++;
    this.shouldPlay = playing;
    this.send({ playing });
    if (playing) await this.context.resume();
    else this.network.forgetFailure();
  }
}
