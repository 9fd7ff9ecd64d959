// The batch command: from its options to jobs, and from their outcomes to results.
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import type { Listener } from '../../formats/listener.ts';
import type { Core } from '../../runtime/core.ts';
import { InputError } from '../../formats/input-error.ts';
import { metricsNamed } from '../../runtime/measures.ts';
import {
  calibrationFrom,
  type LevelOptions,
  listenerFrom,
  type ListenerOptions,
} from '../options.ts';
import { checkedFolder, type RecogniserOptions } from '../recogniser.ts';
import type { FilePair } from '../scoring.ts';
import { CLARITY_FULL_SCALE_DB_SPL, withClarityListeners } from './clarity-listeners.ts';
import { readFolders } from './folders.ts';
import { checkDistinct, type Entry, inShard, type Job, type Shard } from './jobs.ts';
import { readManifest } from './manifest.ts';
import { scoreInParallel } from './pool.ts';
import { Progress } from './progress.ts';
import { printedResults, resumedResults } from './results.ts';

export interface BatchOptions extends ListenerOptions, LevelOptions, RecogniserOptions {
  reference?: string;
  listeners?: string;
  metric: string;
  predictor?: string;
  out?: string;
  jobs: number;
  shard?: Shard;
  /** `--level` was typed, and is not just its default. */
  levelGiven: boolean;
  jobsGiven?: boolean;
}

/** By default, since each has a recogniser of its own in memory. */
const MOST_RECOGNISER_THREADS = 4;

function statsOf(path?: string) {
  try {
    return path === undefined ? undefined : statSync(path);
  } catch {
    // Whoever opens it says why it cannot be read.
    return undefined;
  }
}

export async function entriesOf(
  core: Core,
  input: string,
  options: BatchOptions,
): Promise<Entry[]> {
  const isFolder = statsOf(input)?.isDirectory();
  if (!isFolder && options.reference)
    throw new InputError('--reference goes with a folder. A manifest has a reference column.');
  const entries = isFolder
    ? await readFolders(input, options.reference)
    : await readManifest(core, input);
  if (entries.length === 0) throw new InputError(`${input} has no sounds to score.`);
  checkDistinct(entries);
  return options.listeners ? withClarityListeners(entries, options.listeners) : entries;
}

function fingerprintOf(pair: FilePair, predictor?: string): string {
  const { file, reference, said, listener, calibration } = pair;
  const files = [file, reference, ...(predictor ? [predictor] : [])]
    .map(statsOf)
    .map((stats) => [stats?.size, stats?.mtimeMs]);
  const content = JSON.stringify([files, listener, calibration, ...(said ? [said] : [])]);
  // The letter keeps a spreadsheet from reading it as a number.
  return `h${createHash('sha256').update(content).digest('hex').slice(0, 12)}`;
}

export async function jobsOf(core: Core, entries: Entry[], options: BatchOptions): Promise<Job[]> {
  const usual = await listenerFrom(core, options);
  const fullScale =
    options.fullScale ??
    (options.listeners && !options.levelGiven ? CLARITY_FULL_SCALE_DB_SPL : undefined);
  const usualLevel = calibrationFrom({ ...options, fullScale });
  const named = new Map<string, Listener | InputError>();
  const jobs: Job[] = [];
  for (const { signal, file, reference, fault, calibration = usualLevel, ...entry } of entries) {
    let listener: Listener | InputError | string = entry.listener ?? usual;
    if (typeof listener === 'string') {
      const name = listener;
      listener =
        named.get(name) ??
        (await listenerFrom(core, { listener: name }).catch((error: unknown) => {
          if (error instanceof InputError) return error;
          throw error;
        }));
      named.set(name, listener);
    }
    const work =
      fault ??
      (listener instanceof InputError
        ? listener.message
        : { file, reference, said: entry.said, listener, calibration });
    jobs.push({
      signal,
      work,
      fingerprint: typeof work === 'string' ? '' : fingerprintOf(work, options.predictor),
    });
  }
  return jobs;
}

export async function runBatch(core: Core, input: string, options: BatchOptions): Promise<void> {
  const entries = await entriesOf(core, input, options);
  const withReference = !!options.reference || entries.some(({ reference }) => reference);
  const withWords = entries.some(({ said }) => said);
  const asked = metricsNamed(core, options.metric.split(','), { withReference, withWords });
  const metrics = asked.map(({ name }) => name);
  const jobs = await jobsOf(
    core,
    options.shard ? inShard(entries, options.shard) : entries,
    options,
  );
  const recognises = asked.some(({ model }) => model?.needsRecogniser);
  // A predictor says only as it runs whether it needs the recogniser.
  const fetched = recognises || (options.predictor && options.allowDownload);
  const recogniser = fetched ? await checkedFolder(options) : options.recogniser;
  const threads = Math.min(
    options.jobs,
    recognises && !options.jobsGiven ? MOST_RECOGNISER_THREADS : Infinity,
  );
  const results = options.out
    ? await resumedResults(options.out, metrics, jobs)
    : printedResults(metrics, jobs);

  const progress = new Progress(results.pending.length);
  const noted = new Set<string>();
  let failures = 0;
  await scoreInParallel(
    results.pending,
    { metrics, recogniser, predictor: options.predictor },
    threads,
    (job, outcome) => {
      results.add(job, outcome);
      for (const note of outcome.notes) {
        if (!noted.has(note)) progress.say(`Note: ${note}`);
        noted.add(note);
      }
      if (outcome.error) {
        failures++;
        progress.say(`${job.signal}: ${outcome.error}`);
      }
      progress.step();
    },
  );
  const { length } = results.pending;
  progress.say(
    `Scored ${length - failures}, already done ${jobs.length - length}, failed ${failures}.`,
  );
  if (failures > 0) process.exitCode = 1;
}
