// Opening the device, and starting the engine's worklet on it.
import { assetUrl } from './assets.ts';
import {
  type EngineStatus,
  PROCESSOR_NAME,
  type ProcessorOptions,
  type SetUpFailure,
} from './messages.ts';
import { HIGHEST_RATE_HZ, LOWEST_RATE_HZ } from './rates.ts';

const canRunAt = (rateHz: number) => rateHz >= LOWEST_RATE_HZ && rateHz <= HIGHEST_RATE_HZ;
const USUAL_RATE_HZ = 48000;

/** The rate that `openAudio` would take now. A context keeps its own when the device's changes. */
export function presentRateHz(): number {
  const probe = new AudioContext();
  void probe.close();
  return canRunAt(probe.sampleRate) ? probe.sampleRate : USUAL_RATE_HZ;
}

/** Call it within the user's gesture. Safari crackles at any rate but the device's own, the default. */
export function openAudio(
  latencyHint: AudioContextLatencyCategory = 'balanced',
  sampleRate?: number,
): AudioContext {
  let context = new AudioContext({ latencyHint, sampleRate });
  if (!canRunAt(context.sampleRate)) {
    void context.close();
    context = new AudioContext({ latencyHint, sampleRate: USUAL_RATE_HZ });
  }
  void context.resume();
  return context;
}

/** Without this the iPhone's silent switch mutes the page. */
export function setAudioSession(type: 'playback' | 'play-and-record'): void {
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = type;
}

/** Resolves, with its first status, once the engine is ready. `channelCount` is its input's. */
export async function createEngineNode(
  context: BaseAudioContext,
  workletUrl: URL,
  channelCount: number,
  processorOptions: ProcessorOptions,
): Promise<{ node: AudioWorkletNode; status: EngineStatus }> {
  await context.audioWorklet.addModule(workletUrl);
  const node = new AudioWorkletNode(context, PROCESSOR_NAME, {
    outputChannelCount: [2],
    channelCount,
    channelCountMode: 'explicit',
    processorOptions,
  });
  return new Promise((resolve, reject) => {
    const fail = (cause = '') =>
      reject(new Error(`The sound engine could not start. ${cause}`.trim()));
    node.port.onmessage = ({ data }: MessageEvent<EngineStatus | SetUpFailure>) =>
      'failure' in data ? fail(data.failure) : resolve({ node, status: data });
    node.onprocessorerror = () => fail();
  });
}

/** Leaves the context suspended. */
export async function startEngine(
  context: AudioContext,
  processorOptions: ProcessorOptions,
): Promise<AudioWorkletNode> {
  // The engine designs its filters as it is made, which must not count against a running clock.
  await context.suspend();
  const { node } = await createEngineNode(context, assetUrl('worklet.js'), 1, processorOptions);
  node.connect(context.destination);
  return node;
}
