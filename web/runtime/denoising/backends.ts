// Loads a network in a browser, and decides where it runs.
import type { Settings } from '../../formats/settings.ts';
import { assetUrl, fetchAsset } from '../assets.ts';
import { type Backend, Network, type OnnxRuntime } from './network.ts';
import { batchOf, differenceDb, probe } from './probe.ts';

/** Why WebGPU is not in use. */
export type NotWebGpu = 'noWebGpu' | 'software' | 'wrongAnswer' | 'tooSlow' | 'failed';

export interface BackendReport {
  backend: Backend;
  reason?: NotWebGpu;
}

export const MOST_DIFFERENCE_DB = -60;
const MOST_MS_PER_SECOND = 330;
const PROBE_CALLS = 4;

/** The runtime is 14 MB, or 27 MB with WebGPU, so it is fetched only when it is wanted. */
export async function runtime(build: Backend): Promise<OnnxRuntime> {
  // A browser remembers a failed import, so the files are first seen to be within reach.
  const files = [
    `ort.${build}.min.mjs`,
    `ort-wasm-simd-threaded${build === 'wasm' ? '' : '.asyncify'}.mjs`,
  ];
  await Promise.all(files.map((file) => fetchAsset(`ort/${file}`)));
  return (await import(assetUrl(`ort/${files[0]}`).href)) as OnnxRuntime;
}

export async function loadNetwork(
  url: string,
  backend: Backend,
  build = backend,
): Promise<Network> {
  const [ort, model] = await Promise.all([runtime(build), fetchAsset(url)]);
  return Network.load(ort, new Uint8Array(model), backend);
}

export async function adapterKind(): Promise<'hardware' | 'software' | undefined> {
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

async function faultOf(
  onGpu: Network,
  onCpu: Network,
  forced: boolean,
): Promise<NotWebGpu | undefined> {
  const expected = await probe(onCpu, batchOf(onCpu), PROBE_CALLS);
  const found = await probe(onGpu, batchOf(onGpu), PROBE_CALLS);
  if (!(differenceDb(found, expected) < MOST_DIFFERENCE_DB)) return 'wrongAnswer';
  return !forced && found.msPerSecond > MOST_MS_PER_SECOND ? 'tooSlow' : undefined;
}

/** WebGPU must give wasm's answer, and unless it was asked for, be real hardware that keeps up. */
export async function chooseBackend(
  url: string,
  wanted: Settings['backend'],
): Promise<{ network: Network; report: BackendReport }> {
  const adapter = wanted === 'wasm' ? undefined : await adapterKind();
  if (!adapter || (adapter === 'software' && wanted === 'auto')) {
    const reason = wanted === 'wasm' ? undefined : adapter ? 'software' : 'noWebGpu';
    return { network: await loadNetwork(url, 'wasm'), report: { backend: 'wasm', reason } };
  }
  const onCpu = await loadNetwork(url, 'wasm', 'webgpu');
  try {
    const onGpu = await loadNetwork(url, 'webgpu');
    const reason = await faultOf(onGpu, onCpu, wanted === 'webgpu');
    await (reason ? onGpu : onCpu).release();
    return reason
      ? { network: onCpu, report: { backend: 'wasm', reason } }
      : { network: onGpu, report: { backend: 'webgpu' } };
  } catch {
    return { network: onCpu, report: { backend: 'wasm', reason: 'failed' } };
  }
}
