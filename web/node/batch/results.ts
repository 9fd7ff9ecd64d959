// The results, as CSV. A file is only ever added to while scoring, so a run that is stopped loses
// at most the sounds in hand.
import { appendFileSync, existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { csvRows, readRecords, type Row } from '../../formats/records.ts';
import { InputError } from '../../formats/input-error.ts';
import { refusal } from '../files.ts';
import { writeWhole } from '../replace-file.ts';
import type { Job, Outcome } from './jobs.ts';

export interface Results {
  /** Those that have no good row yet. */
  pending: Job[];
  add(job: Job, outcome: Outcome): void;
}

const headingsFor = (metrics: string[]) => ['signal', ...metrics, 'error', 'inputs'];

function lineOf({ signal, fingerprint }: Job, { values, error }: Outcome): string {
  const rounded = values.map((value) => value && Number(value.toPrecision(7)));
  return csvRows([[signal, ...rounded, error, fingerprint]]);
}

export function printedResults(metrics: string[], jobs: Job[]): Results {
  process.stdout.write(csvRows([headingsFor(metrics)]));
  return { pending: jobs, add: (job, outcome) => process.stdout.write(lineOf(job, outcome)) };
}

/** A last line without its end was cut short by a stopped run. */
async function earlierRows(path: string, heading: string): Promise<Row[]> {
  if (!existsSync(path)) return [];
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw refusal(`read ${path}`, error);
  });
  if (text === '') return [];
  if (!text.startsWith(heading)) {
    throw new InputError(
      `${path} exists, and does not hold results for these metrics. Name another file, or delete it.`,
    );
  }
  const whole = text.slice(0, text.lastIndexOf('\n') + 1);
  return (await readRecords(new Blob([whole]), ['signal'])).rows;
}

/** Keeps what the file has of other sounds, and of these where nothing about them has changed. */
export async function resumedResults(
  path: string,
  metrics: string[],
  jobs: Job[],
): Promise<Results> {
  const heading = csvRows([headingsFor(metrics)]);
  const fingerprints = new Map(jobs.map((job) => [job.signal, job.fingerprint]));
  const kept = (await earlierRows(path, heading)).filter((row) => {
    const now = fingerprints.get(row.text('signal'));
    return now === undefined || (now === row.text('inputs') && !row.text('error'));
  });
  const cellsOf = (row: Row) =>
    headingsFor(metrics).map((name) =>
      metrics.includes(name) ? row.number(name) : row.text(name),
    );
  await writeWhole(path, heading + csvRows(kept.map(cellsOf)));
  const done = new Set(kept.map((row) => row.text('signal')));
  return {
    pending: jobs.filter(({ signal }) => !done.has(signal)),
    add: (job, outcome) => appendFileSync(path, lineOf(job, outcome)),
  };
}
