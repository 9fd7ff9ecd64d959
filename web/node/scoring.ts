// What `score` and `batch` share: the choice of metrics, and the opening of a pair of files.
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Listener } from '../formats/listener.ts';
import type { Core } from '../runtime/core.ts';
import { type Calibration, pascalsPerUnit } from '../runtime/levels.ts';
import { mainMetricsOf, type Metric, MODEL_METRICS } from '../runtime/measures.ts';
import { type Recording, secondsOf } from '../runtime/recording.ts';
import type { Comparison } from '../runtime/score.ts';
import { wordsIn } from '../runtime/words.ts';
import { withSound } from './sound-input.ts';

export interface FilePair {
  file: string;
  reference?: string;
  /** The words that were spoken. */
  said?: string;
  listener: Listener;
  /** Its level is the reference's, or the file's where there is none. */
  calibration: Calibration;
}

export function metricOption(core: Core): Option {
  const metrics = mainMetricsOf(core);
  const named = (needsReference: boolean) =>
    metrics.flatMap((row) => (row.needsReference === needsReference ? row.name : [])).join(', ');
  const modelled = MODEL_METRICS.flatMap(({ name, index }) => (index === 0 ? name : []));
  return new Option(
    '--metric <a,b>',
    `with a reference: ${named(true)}; with or without: ${named(false)}; or all. With a model, and not in all: ${modelled.join(', ')}`,
  ).default('haspi');
}

export function addRecogniserOptions(command: Command): Command {
  return command
    .option('--allow-download', 'let the asr- measures fetch their recogniser from huggingface.co')
    .option('--recogniser <folder>', 'instead: a folder with the files of openai/whisper-tiny');
}

export function parseWords(text: string): string {
  if (wordsIn(text).length > 0) return text;
  throw new InvalidArgumentError('It must have a word in it.');
}

export function withComparison<Result>(
  core: Core,
  { file, reference, said, listener, calibration }: FilePair,
  remark: (text: string) => void,
  use: (sounds: Comparison & { processed: Recording }) => Result | Promise<Result>,
): Promise<Result> {
  return withSound(core, file, remark, (processed) => {
    const against = (clean?: Recording) =>
      use({
        processed,
        reference: clean,
        said,
        listener,
        pascalsPerUnit: pascalsPerUnit(core, clean ?? processed, calibration),
      });
    if (reference === undefined) return against();
    return resolve(reference) === resolve(file)
      ? against(processed)
      : withSound(core, reference, remark, against);
  });
}

/** A remark for each metric that wants more sound than this. */
export function lengthAdvice(metrics: Metric[], sound: Recording): string[] {
  return metrics
    .filter(({ advisedSeconds }) => secondsOf(sound) < advisedSeconds)
    .map(
      ({ name, advisedSeconds }) =>
        `${name} is biased for under ${advisedSeconds} s of speech; compare only clips of one length.`,
    );
}
