// What a batch is made of.
import type { Listener } from '../../formats/listener.ts';
import { InputError } from '../../formats/input-error.ts';
import type { Calibration } from '../../runtime/levels.ts';
import type { FilePair } from '../scoring.ts';

/** One sound to score. What it leaves out comes from the command's options. */
export interface Entry {
  /** Its name in the results. */
  signal: string;
  file: string;
  reference?: string;
  said?: string;
  /** Thresholds; or a preset's name, or an audiogram file's path. */
  listener?: Listener | string;
  calibration?: Calibration;
  /** Why it cannot be scored. */
  fault?: string;
}

export interface Job {
  signal: string;
  /** The files, or why they cannot be scored. */
  work: FilePair | string;
  /** Changes when either file, the words, the listener, the level or the predictor does. */
  fingerprint: string;
}

/** What every thread is told. */
export interface Task {
  metrics: string[];
  /** The recogniser's folder, where a metric needs it. */
  recogniser?: string;
  predictor?: string;
}

export interface Outcome {
  /** One for each metric. */
  values: (number | undefined)[];
  error: string;
  notes: string[];
}

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

/** Every `count`th entry, so that long and short sounds are spread evenly. */
export function inShard(entries: Entry[], { index, count }: Shard): Entry[] {
  return entries.filter((_, i) => i % count === index - 1);
}

export function checkDistinct(entries: Entry[]): void {
  const seen = new Set<string>();
  for (const { signal } of entries) {
    if (seen.has(signal))
      throw new InputError(`Two sounds are both named "${signal}". Give each a signal of its own.`);
    seen.add(signal);
  }
}

export const withoutExtension = (path: string): string => path.replace(/\.[^./\\]*$/, '');
