// Decides where the encoder runs. The decoder's many small steps always run on WebAssembly.
import { MOST_DIFFERENCE_DB } from '../denoising/backends.ts';
import { differenceDb, madeUpSound, type Probe } from '../denoising/probe.ts';
import { MODEL_RATE_HZ } from '../rates.ts';
import { type ChooseEncoder, type Encoder, floatsOf } from './whisper.ts';

async function probe(encode: Encoder): Promise<Probe> {
  const started = performance.now();
  const encoded = await encode(madeUpSound(MODEL_RATE_HZ, 1));
  const msPerSecond = performance.now() - started;
  // A sample of every output: together they have 6 million values.
  const outputs = Object.values(encoded).flatMap((tensor) => [
    ...floatsOf(tensor).filter((_, i) => i % 101 === 0),
  ]);
  return { outputs, msPerSecond };
}

/** WebGPU must give wasm's answer, and unless it was asked for, give it sooner. */
export function checkedGpu(forced: boolean, report: (onGpu: boolean) => void): ChooseEncoder {
  return async (open) => {
    const onCpu = await open('wasm');
    const trusted = async () => {
      const [onGpu, expected] = [await open('webgpu'), await probe(onCpu)];
      if (!(differenceDb(await probe(onGpu), expected) < MOST_DIFFERENCE_DB)) return undefined;
      // Its first call also compiled the shaders.
      return forced || (await probe(onGpu)).msPerSecond < expected.msPerSecond ? onGpu : undefined;
    };
    let onGpu = await trusted().catch(() => undefined);
    report(!!onGpu);
    return async (samples) => {
      const encoded = await onGpu?.(samples).catch(() => {
        // The device has been lost.
        onGpu = undefined;
        report(false);
      });
      return encoded ?? onCpu(samples);
    };
  };
}
