// Scores jobs on several threads.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Job, Outcome, Task } from './jobs.ts';

/** `take` gets the outcomes in the jobs' order, so that the results do not depend on timing. */
export async function scoreInParallel(
  jobs: Job[],
  task: Task,
  threads: number,
  take: (job: Job, outcome: Outcome) => void,
): Promise<void> {
  const failed = (error: string): Outcome => ({
    values: task.metrics.map(() => undefined),
    error,
    notes: [],
  });
  const queue = jobs.entries();
  const finished = new Map<number, [Job, Outcome]>();
  let taken = 0;
  let stopped = false;

  async function runThread(): Promise<void> {
    let worker: Worker | undefined;
    try {
      for (const [index, job] of queue) {
        let outcome: Outcome;
        if (typeof job.work === 'string') outcome = failed(job.work);
        else {
          worker ??= new Worker(new URL('batch-worker.js', import.meta.url), {
            workerData: task,
          });
          worker.postMessage(job.work);
          try {
            [outcome] = (await once(worker, 'message')) as [Outcome];
          } catch (error) {
            worker = undefined;
            outcome = failed(`Scoring failed: ${(error as Error).message}`);
          }
        }
        if (stopped) return;
        finished.set(index, [job, outcome]);
        for (let next = finished.get(taken); next; next = finished.get(taken)) {
          finished.delete(taken++);
          take(...next);
        }
      }
    } catch (error) {
      stopped = true;
      throw error;
    } finally {
      await worker?.terminate();
    }
  }
  await Promise.all(Array.from({ length: threads }, runThread));
}
