// Scores one pair of files for each message.
import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../../formats/input-error.ts';
import { metricNamed } from '../../runtime/measures.ts';
import { refusal, valuesWithModels } from '../../runtime/score.ts';
import { loadCore } from '../assets.ts';
import { modelsFor } from '../models.ts';
import { type FilePair, lengthAdvice, withComparison } from '../scoring.ts';
import type { Outcome, Task } from './jobs.ts';

const core = await loadCore();
const task = workerData as Task;
const metrics = task.metrics.map((name) => metricNamed(core, name));
const models = modelsFor(task);

async function outcomeOf(pair: FilePair): Promise<Outcome> {
  const notes: string[] = [];
  try {
    return await withComparison(core, pair, notes.push.bind(notes), async (sounds) => {
      const remark = (text: string) => notes.push(`${pair.file}: ${text}`);
      const values = await valuesWithModels(core, metrics, sounds, models, remark);
      const missing = metrics.filter((_, i) => values[i] === undefined);
      notes.push(...lengthAdvice(metrics, sounds.processed));
      return { values, notes, error: missing[0] ? refusal(core, missing, sounds).message : '' };
    });
  } catch (error) {
    // Anything else may have left the core broken, so it ends this worker.
    if (!(error instanceof InputError)) throw error;
    return { values: metrics.map(() => undefined), notes, error: error.message };
  }
}

parentPort?.on('message', (pair: FilePair) => {
  void outcomeOf(pair).then((outcome) => parentPort?.postMessage(outcome));
});
