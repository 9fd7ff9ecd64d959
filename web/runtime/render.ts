// A whole sound through the denoiser, the aid and the loss.
import type { Fitting } from '../formats/fitting.ts';
import type { Listener } from '../formats/listener.ts';
import { type Audio, channelAt, frameCount } from './audio.ts';
import type { Core } from './core.ts';
import { Answerer } from './denoising/answerer.ts';
import type { Denoiser } from './denoising/methods.ts';
import { HIGHEST_RATE_HZ, LOWEST_RATE_HZ } from './rates.ts';

export interface Chain {
  denoiser?: Denoiser;
  fitting?: Fitting;
  /** The listener whose loss is simulated. */
  loss?: Listener;
  /** A vocoder takes the place of the fitting and the loss. */
  implants?: boolean;
  pascalsPerUnit: number;
  /** Runs the network as the microphone does, with its gains this many milliseconds old. */
  networkLagMs?: number;
}

/** Both ears of a listener or a fitting are the same, so one channel can stand for two. */
export function earsAlike(pair?: { left: unknown; right: unknown }): boolean {
  return JSON.stringify(pair?.left) === JSON.stringify(pair?.right);
}

async function renderAtRate(core: Core, audio: Audio, chain: Chain): Promise<Audio> {
  const { denoiser, fitting, loss, pascalsPerUnit, networkLagMs } = chain;
  const { rateHz } = audio;
  const count = earsAlike(loss) && earsAlike(fitting) ? audio.channels.length : 2;
  const renderer = new core.Renderer(
    {
      rateHz,
      channels: count,
      denoiser: core.Denoiser[denoiser?.method ?? 'none'],
      strengthDb: denoiser?.strengthDb ?? 0,
      pascalsPerUnit,
      withoutSlack: networkLagMs !== undefined,
    },
    chain.implants ? core.designImplants() : core.designPath(rateHz, loss, fitting),
  );
  const answerer = denoiser?.network && new Answerer(core, denoiser.network, rateHz, count);
  try {
    const frames = frameCount(audio);
    const reducer = renderer.noiseReducer();
    const delay = renderer.delayFrames();
    const channels = Array.from({ length: count }, () => new Float32Array(frames + delay));
    // Gains that are delivered every 2t are t old on average.
    const step = networkLagMs
      ? Math.round((2 * networkLagMs * rateHz) / 1000)
      : channelAt(renderer.buffers(), 0).length;
    for (let start = 0; start < frames + delay; start += step) {
      const run = Math.min(step, frames + delay - start);
      const buffers = renderer.buffers();
      buffers.forEach((buffer, ear) => {
        const piece = channelAt(audio.channels, ear).subarray(start, start + run);
        buffer.fill(0, piece.length, run).set(piece);
      });
      renderer.process(run);
      buffers.forEach((buffer, ear) => channels[ear]?.set(buffer.subarray(0, run), start));
      if (reducer) await answerer?.serve(reducer);
    }
    return { rateHz, channels: channels.map((channel) => channel.subarray(delay)) };
  } finally {
    answerer?.delete();
    renderer.delete();
  }
}

function resampled(core: Core, audio: Audio, rateHz: number): Audio {
  return { rateHz, channels: audio.channels.map((x) => core.resampled(x, audio.rateHz, rateHz)) };
}

/**
 * Returns sound of the input's rate, length and scale, with the delay removed. One channel
 * becomes two where the ears differ.
 */
export async function render(core: Core, audio: Audio, chain: Chain): Promise<Audio> {
  const rateHz = Math.min(Math.max(audio.rateHz, LOWEST_RATE_HZ), HIGHEST_RATE_HZ);
  if (rateHz === audio.rateHz) return renderAtRate(core, audio, chain);
  const result = await renderAtRate(core, resampled(core, audio, rateHz), chain);
  const { channels } = resampled(core, result, audio.rateHz);
  return { ...audio, channels: channels.map((x) => x.subarray(0, frameCount(audio))) };
}
