// Opening the device, and starting the engine's worklet on it.
import { assetUrl } from './assets.ts';
import { PROCESSOR_NAME, type ProcessorOptions } from './messages.ts';
import { HIGHEST_RATE_HZ, LOWEST_RATE_HZ } from './rates.ts';

/** Call it within the user's gesture. It takes the device's own rate, or Safari crackles. */
export function openAudio(latencyHint: AudioContextLatencyCategory = 'balanced'): AudioContext {
  let context = new AudioContext({ latencyHint });
  if (context.sampleRate < LOWEST_RATE_HZ || context.sampleRate > HIGHEST_RATE_HZ) {
    void context.close();
    context = new AudioContext({ latencyHint, sampleRate: 48000 });
  }
  void context.resume();
  return context;
}

/** Without this the iPhone's silent switch mutes the page. */
export function setAudioSession(type: 'playback' | 'play-and-record'): void {
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = type;
}

/** Leaves the context suspended. */
export async function startEngine(
  context: AudioContext,
  processorOptions: ProcessorOptions,
): Promise<AudioWorkletNode> {
  // The engine designs its filters as it is made, which must not count against a running clock.
  await context.suspend();
  await context.audioWorklet.addModule(assetUrl('worklet.js'));
  const node = new AudioWorkletNode(context, PROCESSOR_NAME, {
    outputChannelCount: [2],
    channelCount: 1,
    channelCountMode: 'explicit',
    processorOptions,
  });
  await new Promise((resolve, reject) => {
    node.port.onmessage = resolve;
    node.onprocessorerror = () => reject(new Error('The sound engine could not start.'));
  });
  node.connect(context.destination);
  return node;
}
