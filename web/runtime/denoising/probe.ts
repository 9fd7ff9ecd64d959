// Runs a network on a made-up sound, to check its answers and time it.
import type { Network } from './network.ts';

export interface Probe {
  outputs: number[];
  /** For each second of sound, in the later calls: the first ones also compile. */
  msPerSecond: number;
}

export const madeUpSound = (length: number, call: number) =>
  Float32Array.from(
    { length },
    (_, i) => Math.sin(i * i + call) * 10 ** (Math.sin((call * i) / 97) - 2),
  );

/** Several calls, so that a mishandled state shows too. */
export async function probe(network: Network, hopsPerCall: number, calls: number): Promise<Probe> {
  const stream = network.stream();
  const outputs: number[] = [];
  const times: number[] = [];
  for (let call = 1; call <= calls; call++) {
    const input = madeUpSound(hopsPerCall * network.hopSize, call);
    const started = performance.now();
    const output = await stream(input);
    times.push(performance.now() - started);
    for (const value of output) outputs.push(value);
  }
  const later = times.slice(Math.floor(calls / 2));
  const { hop, rateHz } = network.contract;
  const seconds = (later.length * hopsPerCall * hop) / rateHz;
  return { outputs, msPerSecond: later.reduce((a, b) => a + b) / seconds };
}

/** The power of the difference, against the power of what was expected. NaN if any value is. */
export function differenceDb(found: Probe, expected: Probe): number {
  const power = (x: number[]) => x.reduce((sum, value) => sum + value * value, 1e-20);
  const errors = expected.outputs.map((value, i) => value - (found.outputs[i] ?? NaN));
  return 10 * Math.log10(power(errors) / power(expected.outputs));
}

/** The hops in one of playback's batches. */
export function batchOf({ contract: { hop, rateHz } }: Network): number {
  return Math.ceil((0.032 * rateHz) / hop);
}
