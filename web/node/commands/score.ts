import type { Command } from 'commander';
import type { Core } from '../../runtime/core.ts';
import { metricsNamed, WORDS } from '../../runtime/measures.ts';
import { scoreAll, valuesWithModels } from '../../runtime/score.ts';
import { type ModelOptions, modelsFor } from '../models.ts';
import {
  addLevelOptions,
  calibrationFrom,
  type LevelOptions,
  listenerFrom,
  listenerHelp,
  type ListenerOptions,
  pickOption,
} from '../options.ts';
import { note, printJson } from '../output.ts';
import { predictorOption, traitsOption } from '../predictor-options.ts';
import {
  addRecogniserOptions,
  lengthAdvice,
  metricOption,
  parseWords,
  withComparison,
} from '../scoring.ts';

interface Options extends ListenerOptions, LevelOptions, ModelOptions {
  reference?: string;
  words?: string;
  metric: string;
  json?: boolean;
}

async function scoreFile(core: Core, file: string, options: Options): Promise<void> {
  const { reference, words: said } = options;
  const metrics = metricsNamed(core, options.metric.split(','), {
    withReference: reference !== undefined,
    withWords: said !== undefined,
  });
  const listener = await listenerFrom(core, options);
  const pair = { file, reference, said, listener, calibration: calibrationFrom(options) };
  const scores = await withComparison(core, pair, note, async (sounds) => {
    const found = await valuesWithModels(core, metrics, sounds, modelsFor(options), note);
    const values = scoreAll(core, metrics, sounds, found);
    lengthAdvice(metrics, sounds.processed).forEach(note);
    return values;
  });
  if (options.json) return printJson(scores);
  for (const [name, value] of Object.entries(scores))
    console.log(`${name} ${value.toFixed(name === WORDS ? 0 : 4)}`);
}

export function addScore(program: Command, core: Core): void {
  const command = program
    .command('score')
    .description("predict a sound's intelligibility, quality or loudness, for the better ear")
    .argument('<file>', "the sound at the ear: an aid's output, not the simulator's")
    .option('--reference <file>', 'the clean speech')
    .option('--words <text>', 'what was said, for asr-words', parseWords)
    .addOption(metricOption(core))
    .addOption(predictorOption())
    .addOption(traitsOption())
    .option('--listener <listener>', listenerHelp(core), 'normal')
    .addOption(pickOption());
  addLevelOptions(addRecogniserOptions(command), "reference's (or else the file's)")
    .option('--json', 'print one JSON object')
    .action((file: string, options: Options) => scoreFile(core, file, options));
}
