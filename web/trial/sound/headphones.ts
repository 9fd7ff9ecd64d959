// Plays a trial's sounds on the live engine, and keeps count of how that went.
import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import { DEFAULT_SETTINGS } from '../../formats/settings.ts';
import type { Heard } from '../../formats/trial/result.ts';
import type { PublishedStudy } from '../../formats/trial/study.ts';
import { fetchAsset } from '../../runtime/assets.ts';
import { watchClock } from '../../runtime/clock-watch.ts';
import type { Core } from '../../runtime/core.ts';
import { LiveNetwork } from '../../runtime/denoising/live-network.ts';
import { openAudio, setAudioSession, startEngine } from '../../runtime/engine-node.ts';
import { engineSettingsOf } from '../../runtime/engine-settings.ts';
import { Latest } from '../../runtime/latest.ts';
import type { Command, EngineStatus } from '../../runtime/messages.ts';
import { decodeSound } from '../../runtime/sound-library.ts';
import { startWorker } from '../../runtime/workers.ts';
import { networkOf } from './inventory.ts';
import { mixLevelsFor, type Sound } from './material.ts';
import type { TrialWorker } from './trial-worker.ts';

/** A network is given this many status reports, of 0.1 s each, to take over from the Wiener filter. */
const NETWORK_GRACE_REPORTS = 10;

interface Parts {
  core: Core;
  context: AudioContext;
  node: AudioWorkletNode;
  worker: ReturnType<typeof startWorker<TrialWorker>>['api'];
  onError: (error: unknown) => void;
}

export class Headphones {
  /** What was last asked for, until it stops or ends. */
  readonly sound = signal<Sound | undefined>(undefined);
  /** How far the sound being heard has come; none while there is silence. */
  readonly positionSeconds = signal<number | undefined>(undefined);
  readonly worker: Parts['worker'];
  private readonly parts: Parts;

  private readonly jobs: Latest;
  private status?: EngineStatus;
  private onStatus?: () => void;
  private commands = 0;
  /** The material in the engine, while it is told to play. */
  private cued?: string;
  private onEnd?: () => void;
  private networkReports?: number;
  private tally = { plays: 0, guarded: false, fallback: false };
  private underrunsBefore = 0;

  private constructor(parts: Parts) {
    this.parts = parts;
    this.worker = parts.worker;
    this.jobs = new Latest((error) => {
      this.stop();
      parts.onError(error);
    });
    parts.node.port.onmessage = ({ data }: MessageEvent<EngineStatus>) => this.follow(data);
    parts.node.onprocessorerror = () => {
      this.stop();
      parts.onError(new Error('The sound engine has failed. Reload the page to go on.'));
    };
    // Stopping brings the Play button back, whose gesture wakes the device.
    watchClock(
      parts.context,
      () => !!this.sound.peek(),
      () => this.stop(),
    );
  }

  /** Fetches everything now, so that the study can go on without a connection. */
  static async open(
    module: WebAssembly.Module,
    core: Core,
    { study, sounds }: PublishedStudy,
    onError: Parts['onError'],
  ): Promise<Headphones> {
    const context = openAudio('interactive');
    setAudioSession('playback');
    const files = new Map<string, ArrayBuffer>();
    const decode = (name: string, rateHz: number) =>
      decodeSound(files.get(name)?.slice(0) ?? new ArrayBuffer(0), name, rateHz);
    const { api: worker, failed } = startWorker<TrialWorker>('trial-worker');
    const use = study.simulatedLoss ? 'trialOfSimulatedLoss' : 'trialOfOwnLoss';
    const [node] = await Promise.all([
      startEngine(context, { module, use }),
      Promise.race([failed, worker.setUp(module, context.sampleRate, proxy(decode))]),
      ...Object.entries(sounds).map(async ([name, url]) => files.set(name, await fetchAsset(url))),
    ]);
    const headphones = new Headphones({ core, context, node, worker, onError });
    const model = networkOf(study);
    if (!model) return headphones;
    await new Promise((resolve, error) => {
      const events = {
        backend: (report: unknown) => typeof report === 'object' && resolve(0),
        error,
      };
      new LiveNetwork(module, context.sampleRate, events, (networkPort, kind) =>
        headphones.send({ networkPort, kind }, [networkPort]),
      ).follow(model, 'wasm');
    });
    return headphones;
  }

  private send(command: Command, transferred: Transferable[] = []): void {
    this.parts.node.port.postMessage(command, transferred);
  }

  private follow(status: EngineStatus): void {
    if (status.commands < this.commands) return;
    this.status = status;
    this.onStatus?.();
    this.positionSeconds.value = status.playing ? status.positionSeconds : undefined;
    if (this.cued === undefined) return;
    if (status.tooLoud) this.tally.guarded = true;
    if (this.networkReports !== undefined && ++this.networkReports > NETWORK_GRACE_REPORTS)
      this.tally.fallback ||= status.playing && status.networkShare < 0.5;
    if (status.playing) return;
    this.cued = this.sound.value = undefined;
    this.onEnd?.();
  }

  private setPlaying(material: string | undefined): void {
    this.commands++;
    this.cued = material;
    this.status = undefined;
    this.send({ playing: material !== undefined });
  }

  private async silence(): Promise<void> {
    if (this.cued !== undefined) this.setPlaying(undefined);
    while (this.commands > 0 && !this.status?.silent)
      await new Promise<void>((resolve) => (this.onStatus = resolve));
  }

  private apply({ material, loss, fitting, denoiser = 'none', volumeDb }: Sound): void {
    const { core, context } = this.parts;
    const design = core.designPath(context.sampleRate, loss, fitting);
    const usual = { ...DEFAULT_SETTINGS, denoiser };
    const settings = engineSettingsOf(core, usual, { kind: 'scene' }, volumeDb);
    this.networkReports = settings.denoising.model && 0;
    const levels = mixLevelsFor(core, material);
    this.send({ settings: { ...settings, levels, design } }, [design.buffer]);
  }

  /**
   * Another way of hearing the scene that is playing takes over where it is. Anything else fades
   * up from silence. `onEnd` is called if the sound plays to its end.
   */
  play(sound: Sound, onEnd?: () => void): void {
    const { material } = sound;
    const key = JSON.stringify(material);
    const sceneOf = (of?: Sound) =>
      of?.material.kind === 'scene' && JSON.stringify(of.material.scene);
    const carriesOn = sceneOf(sound) && sceneOf(sound) === sceneOf(this.sound.peek());
    this.tally.plays++;
    this.sound.value = sound;
    this.onEnd = undefined;
    this.wake();
    if (!carriesOn && this.cued !== undefined) this.setPlaying(undefined);
    if (this.cued === key) return this.apply(sound);
    void this.jobs.run(async () => {
      const loops = await this.worker.deck(material);
      if (this.cued === undefined) await this.silence();
      if (this.sound.peek() !== sound) return;
      const fresh = this.cued === undefined;
      this.apply(sound);
      const cue = { loops, from: fresh ? 0 : undefined, once: material.kind !== 'scene' };
      this.send({ cue }, [...new Set(loops.map(({ buffer }) => buffer))]);
      this.onEnd = onEnd;
      if (fresh) this.setPlaying(key);
      else this.cued = key;
    });
  }

  /** A control has moved. It is heard at once if the scene is playing, and else starts it. */
  adjust(sound: Sound): void {
    if (this.sound.peek()) this.tally.plays--;
    this.play(sound);
  }

  /** Safari needs this within a gesture, and again after an interruption. */
  wake(): void {
    void this.parts.context.resume();
  }

  stop(): void {
    this.sound.value = this.positionSeconds.value = undefined;
    if (this.cued !== undefined) this.setPlaying(undefined);
  }

  /** Known once something has played. */
  device(): Record<string, number> {
    const { sampleRate, baseLatency, outputLatency } = this.parts.context;
    const ms = (seconds: number) => Math.round(1e4 * seconds) / 10;
    return {
      rate_hz: sampleRate,
      base_latency_ms: ms(baseLatency),
      output_latency_ms: ms(outputLatency),
    };
  }

  /** What has happened since it was last asked. */
  takeTally(): Omit<Heard, 'responseMs'> {
    const { playbackStats } = this.parts.context as { playbackStats?: { underrunEvents: number } };
    const { plays, guarded, fallback } = this.tally;
    const underruns = playbackStats && playbackStats.underrunEvents - this.underrunsBefore;
    this.underrunsBefore += underruns ?? 0;
    this.tally = { plays: 0, guarded: false, fallback: false };
    if (plays === 0) return {};
    return { plays, underruns, guarded: guarded || undefined, fallback: fallback || undefined };
  }
}
