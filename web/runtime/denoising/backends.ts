// Loads the shipped network in a browser, and decides where it runs.
import type { Settings } from '../formats/settings.ts';
import { fetchAsset } from './assets.ts';
import { type Backend, Network, type OnnxRuntime } from './network.ts';

/** Why WebGPU is not in use. */
export type NotWebGpu = 'noWebGpu' | 'software' | 'wrongAnswer' | 'tooSlow' | 'failed';

export interface BackendReport {
  backend: Backend;
  reason?: NotWebGpu;
  /** How far WebGPU's gains lay from wasm's on a known input. */
  differenceDb?: number;
}

const MOST_DIFFERENCE_DB = -60;
const PROBE_FRAMES = 8;
/** A third of the 32 ms of sound in the probe. */
const MOST_PROBE_MS = 10;

/** The runtime is 14 MB, or 27 MB with WebGPU, so it is fetched only when it is wanted. */
async function runtime(build: Backend): Promise<OnnxRuntime> {
  return (await import(new URL(`ort/ort.${build}.min.mjs`, import.meta.url).href)) as OnnxRuntime;
}

export async function loadNetwork(backend: Backend, build = backend): Promise<Network> {
  const [ort, model] = await Promise.all([runtime(build), fetchAsset('denoiser.onnx')]);
  return Network.load(ort, new Uint8Array(model), backend);
}

/** Several calls, so that a mishandled state shows too. */
async function probe(network: Network): Promise<{ gains: number[]; ms: number }> {
  const gains: number[] = [];
  let ms = 0;
  for (const call of [1, 2, 3]) {
    const power = Float32Array.from(
      { length: PROBE_FRAMES * network.bins },
      (_, i) => 10 ** (2 * Math.sin((call * i * i) / 7) - 6),
    );
    const started = performance.now();
    gains.push(...(await network.run(power)));
    ms = performance.now() - started;
  }
  network.reset();
  return { gains, ms };
}

async function adapterKind(): Promise<'hardware' | 'software' | undefined> {
  const { gpu } = navigator as {
    gpu?: {
      requestAdapter(): Promise<{
        info?: { isFallbackAdapter?: boolean; architecture?: string };
      } | null>;
    };
  };
  const adapter = await gpu?.requestAdapter().catch(() => null);
  if (!adapter) return undefined;
  return adapter.info?.isFallbackAdapter === true || adapter.info?.architecture === 'swiftshader'
    ? 'software'
    : 'hardware';
}

/** WebGPU must give wasm's answer, and unless it was asked for, be real hardware that keeps up. */
export async function chooseBackend(
  wanted: Settings['backend'],
): Promise<{ network: Network; report: BackendReport }> {
  const adapter = wanted === 'wasm' ? undefined : await adapterKind();
  if (!adapter || (adapter === 'software' && wanted === 'auto')) {
    const reason = wanted === 'wasm' ? undefined : adapter ? 'software' : 'noWebGpu';
    return { network: await loadNetwork('wasm'), report: { backend: 'wasm', reason } };
  }
  const onCpu = await loadNetwork('wasm', 'webgpu');
  try {
    const onGpu = await loadNetwork('webgpu');
    const [expected, found] = [await probe(onCpu), await probe(onGpu)];
    const differenceDb =
      20 *
      Math.log10(
        Math.max(
          1e-9,
          ...found.gains.map((gain, i) => Math.abs(gain - (expected.gains[i] ?? NaN))),
        ),
      );
    const tooSlow = wanted === 'auto' && found.ms > MOST_PROBE_MS;
    if (differenceDb < MOST_DIFFERENCE_DB && !tooSlow) {
      await onCpu.release();
      return { network: onGpu, report: { backend: 'webgpu', differenceDb } };
    }
    await onGpu.release();
    return {
      network: onCpu,
      report: {
        backend: 'wasm',
        reason: differenceDb < MOST_DIFFERENCE_DB ? 'tooSlow' : 'wrongAnswer',
        differenceDb,
      },
    };
  } catch {
    return { network: onCpu, report: { backend: 'wasm', reason: 'failed' } };
  }
}
