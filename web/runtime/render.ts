// A sound through the denoiser, the aid and the loss.
import type { Fitting } from '../formats/fitting.ts';
import type { Listener } from '../formats/listener.ts';
import { type Audio, channelAt } from './audio.ts';
import type { Core } from './core.ts';
import { Answerer } from './denoising/answerer.ts';
import type { Denoiser } from './denoising/methods.ts';
import { HIGHEST_RATE_HZ, LOWEST_RATE_HZ } from './rates.ts';
import { gathered, inPieces, type SoundStream, streamOf } from './sound-stream.ts';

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

function renderedAtRate(core: Core, sound: SoundStream, chain: Chain): SoundStream {
  const { denoiser, fitting, loss, pascalsPerUnit, networkLagMs } = chain;
  const { rateHz, frames } = sound;
  const channelCount = earsAlike(loss) && earsAlike(fitting) ? sound.channelCount : 2;
  async function* pieces() {
    const renderer = new core.Renderer(
      {
        rateHz,
        channels: channelCount,
        denoiser: core.Denoiser[denoiser?.method ?? 'none'],
        strengthDb: denoiser?.strengthDb ?? 0,
        pascalsPerUnit,
        withoutSlack: networkLagMs !== undefined,
      },
      chain.implants ? core.designImplants() : core.designPath(rateHz, loss, fitting),
    );
    const answerer =
      denoiser?.network && new Answerer(core, denoiser.network, rateHz, channelCount);
    try {
      const reducer = renderer.noiseReducer();
      // Gains that are delivered every 2t are t old on average.
      const step = networkLagMs
        ? Math.round((2 * networkLagMs * rateHz) / 1000)
        : channelAt(renderer.buffers(), 0).length;
      // The renderer's own buffers are lost to whoever makes the core's memory grow.
      const outputs = Array.from({ length: channelCount }, () => new Float32Array(step));
      let delay = renderer.delayFrames();
      for await (const piece of inPieces(sound, step, frames + delay)) {
        const run = channelAt(piece, 0).length;
        const buffers = renderer.buffers();
        buffers.forEach((buffer, ear) => buffer.set(channelAt(piece, ear)));
        renderer.process(run);
        buffers.forEach((buffer, ear) => outputs[ear]?.set(buffer.subarray(0, run)));
        if (reducer) await answerer?.serve(reducer);
        yield outputs.map((output) => output.subarray(delay, run));
        delay = Math.max(0, delay - run);
      }
    } finally {
      answerer?.delete();
      renderer.delete();
    }
  }
  return { rateHz, channelCount, frames, pieces };
}

const RESAMPLED_PIECE_FRAMES = 4096;

function resampled(core: Core, sound: SoundStream, rateHz: number, frames: number): SoundStream {
  if (rateHz === sound.rateHz) return sound;
  const { channelCount } = sound;
  async function* pieces() {
    const resamplers = Array.from(
      { length: channelCount },
      () => new core.Resampler(sound.rateHz, rateHz),
    );
    try {
      let left = frames;
      // The silence after the sound brings out its end.
      for await (const piece of inPieces(sound, RESAMPLED_PIECE_FRAMES, Infinity)) {
        const output = resamplers.map((resampler, c) =>
          resampler.next(channelAt(piece, c)).subarray(0, left),
        );
        left -= channelAt(output, 0).length;
        yield output;
        if (left === 0) return;
      }
    } finally {
      for (const resampler of resamplers) resampler.delete();
    }
  }
  return { rateHz, channelCount, frames, pieces };
}

/**
 * Sound of the input's rate, length and scale, with the delay removed. One channel becomes two
 * where the ears differ. The work is done as the pieces are asked for.
 */
export function rendered(core: Core, sound: SoundStream, chain: Chain): SoundStream {
  const rateHz = Math.min(Math.max(sound.rateHz, LOWEST_RATE_HZ), HIGHEST_RATE_HZ);
  const input = resampled(core, sound, rateHz, Math.ceil((sound.frames * rateHz) / sound.rateHz));
  return resampled(core, renderedAtRate(core, input, chain), sound.rateHz, sound.frames);
}

/** As `rendered`, in memory. */
export function render(core: Core, audio: Audio, chain: Chain): Promise<Audio> {
  return gathered(rendered(core, streamOf(audio), chain));
}
