// Runs the network for the audio thread.
import { expose } from 'comlink';
import type { Settings } from '../formats/settings.ts';
import { type BackendReport, chooseBackend } from './backends.ts';
import type { NetworkMessage } from './messages.ts';

const api = {
  /** Answers requests on `port`. After a failure, such as a lost GPU, it answers no more. */
  async serve(
    wanted: Settings['backend'],
    port: MessagePort,
    onFailure: () => void,
  ): Promise<BackendReport> {
    const { network, report } = await chooseBackend(wanted);
    port.onmessage = ({ data: request }: MessageEvent<NetworkMessage>) => {
      network.run(request.data.slice(0, request.frames * network.bins)).then(
        (gains) => {
          request.data.set(gains);
          port.postMessage(request, [request.data.buffer]);
        },
        () => onFailure(),
      );
    };
    return report;
  },
};

export type NetworkWorker = typeof api;
expose(api);
