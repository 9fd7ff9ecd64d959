// Times a network on each backend of this machine.
import { adapterKind, loadNetwork } from './backends.ts';
import type { Backend, Network } from './network.ts';
import { batchOf, differenceDb, type Probe, probe } from './probe.ts';

/** Milliseconds of work for each second of sound. */
export interface Timing {
  backend: Backend | 'software';
  /** In playback's batches, and one hop at a time. */
  batched: number;
  single: number;
  /** From wasm's output. */
  differenceDb?: number;
}

const CHECK_CALLS = 4;
const TIMED_MS = 1500;

/** A short run tells how many calls fit in the time. */
async function time(network: Network, hops: number): Promise<number> {
  const { hop, rateHz } = network.contract;
  const { msPerSecond } = await probe(network, hops, CHECK_CALLS);
  const calls = Math.min(TIMED_MS / ((msPerSecond * hops * hop) / rateHz), 2000 / hops);
  return calls < CHECK_CALLS
    ? msPerSecond
    : (await probe(network, hops, Math.round(calls))).msPerSecond;
}

/** Reports wasm, and then WebGPU if there is any. */
export async function benchmark(url: string, report: (timing: Timing) => void): Promise<void> {
  const adapter = await adapterKind();
  let expected: Probe | undefined;
  for (const backend of adapter ? (['wasm', 'webgpu'] as const) : (['wasm'] as const)) {
    const network = await loadNetwork(url, backend);
    const found = await probe(network, batchOf(network), CHECK_CALLS);
    report({
      backend: backend === 'webgpu' && adapter === 'software' ? adapter : backend,
      batched: await time(network, batchOf(network)),
      single: await time(network, 1),
      differenceDb: expected && differenceDb(found, expected),
    });
    expected ??= found;
    await network.release();
  }
}
