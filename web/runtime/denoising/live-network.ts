// Keeps a worker running the network that the settings ask for. Until it answers, and whenever it
// is late, the engine uses the Wiener filter.
import { proxy, transfer } from 'comlink';
import type { Settings } from '../../formats/settings.ts';
import { type StartedWorker, startWorker } from '../workers.ts';
import type { BackendReport } from './backends.ts';
import type { Model, NetworkKind } from './methods.ts';
import type { NetworkWorker } from './network-worker.ts';

export interface NetworkEvents {
  backend: (report: BackendReport | 'loading' | undefined) => void;
  error: (error: unknown) => void;
}

export class LiveNetwork {
  private readonly module: WebAssembly.Module;
  private readonly rateHz: number;
  private readonly events: NetworkEvents;
  private readonly connect: (port: MessagePort, kind: NetworkKind) => void;
  private running?: {
    url: string;
    wanted: Settings['backend'];
    worker: StartedWorker<NetworkWorker>;
    failed?: boolean;
  };

  constructor(
    module: WebAssembly.Module,
    rateHz: number,
    events: NetworkEvents,
    connect: (port: MessagePort, kind: NetworkKind) => void,
  ) {
    this.module = module;
    this.rateHz = rateHz;
    this.events = events;
    this.connect = connect;
  }

  follow(model: Model | undefined, wanted: Settings['backend']): void {
    if (!model) this.forgetFailure();
    else if (this.running?.url !== model.url || this.running.wanted !== wanted)
      this.start(model, wanted);
  }

  /** So that it is tried again when it is next chosen or played, but not at every other change. */
  forgetFailure(): void {
    if (this.running?.failed) this.stop();
  }

  stop(): void {
    this.running?.worker.terminate();
    this.running = undefined;
  }

  /** A network that fails while it runs gets one more try, on wasm. */
  private start(model: Model, wanted: Settings['backend'], again = false): void {
    this.running?.worker.terminate();
    const worker = startWorker<NetworkWorker>('network-worker');
    const running: typeof this.running = (this.running = { url: model.url, wanted, worker });
    const giveUp = (error: unknown) => {
      running.failed = true;
      this.events.backend(undefined);
      this.events.error(error);
    };
    const onFailure = again ? giveUp : () => this.start(model, wanted, true);
    const { port1, port2 } = new MessageChannel();
    const { module, rateHz } = this;
    const job = { module, rateHz, url: model.url, wanted: again ? 'wasm' : wanted };
    this.events.backend('loading');
    Promise.race([
      worker.failed,
      worker.api.serve(job, transfer(port2, [port2]), proxy(onFailure)),
    ]).then((report) => {
      this.connect(port1, model.kind);
      this.events.backend(again ? { ...report, reason: 'failed' } : report);
    }, giveUp);
  }
}
