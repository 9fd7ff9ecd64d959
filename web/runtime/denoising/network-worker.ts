// Runs a network for the audio thread, or times it.
import { expose } from 'comlink';
import type { Settings } from '../../formats/settings.ts';
import { instantiateCore } from '../core.ts';
import type { NetworkMessage } from '../messages.ts';
import { Answerer } from './answerer.ts';
import { type BackendReport, chooseBackend } from './backends.ts';
import { benchmark } from './benchmark.ts';

const api = {
  /** Answers requests on `port`. After a failure, such as a lost GPU, it answers no more. */
  async serve(
    job: { module: WebAssembly.Module; rateHz: number; url: string; wanted: Settings['backend'] },
    port: MessagePort,
    onFailure: (error: unknown) => void,
  ): Promise<BackendReport> {
    const { network, report } = await chooseBackend(job.url, job.wanted);
    const answerer = new Answerer(await instantiateCore(job.module), network, job.rateHz, 2);
    port.onmessage = ({ data: message }: MessageEvent<NetworkMessage>) => {
      answerer
        .answer(message)
        .then(() => port.postMessage(message, [message.data.buffer]), onFailure);
    };
    return report;
  },
  benchmark,
};

export type NetworkWorker = typeof api;
expose(api);
