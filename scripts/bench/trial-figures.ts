import { readFileSync } from 'node:fs';

export function percentile(values: number[], share: number): string {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.ceil(share * sorted.length) - 1] ?? NaN).toFixed(0);
}

/** The most memory that a running process has held. */
export function peakMegabytes(pid?: number): number {
  const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return Math.round((1024 * Number(kilobytes ?? 0)) / 1e6);
}

/** The processor time that a running process has had, which a busy machine does not inflate. */
export function processorSeconds(pid?: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}
