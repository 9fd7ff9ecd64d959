import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Core } from '../../runtime/core.ts';
import type { Shard } from '../batch/jobs.ts';
import type { BatchOptions } from '../batch/run.ts';
import { addLevelOptions, listenerHelp, numberFrom, pickOption } from '../options.ts';
import { predictorOption } from '../predictor-options.ts';
import { addRecogniserOptions, metricOption } from '../scoring.ts';

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('It must be I/N, with I from 1 to N.');
}

export function addBatch(program: Command, core: Core): void {
  const command = program
    .command('batch')
    .description('score many sounds, on all cores, into CSV')
    .argument(
      '<input>',
      'a folder of sounds, or a table with the columns file and any of signal, reference, words, listener, level and full_scale',
    )
    .option('--reference <folder>', "the clean speech, under the sounds' own names or Clarity's")
    .addOption(metricOption(core))
    .addOption(predictorOption())
    .option('--out <file>', 'the CSV to write or to resume, instead of standard output')
    .option('--listener <listener>', listenerHelp(core), 'normal')
    .addOption(pickOption())
    .addOption(
      new Option(
        '--listeners <file>',
        "a Clarity challenge's listeners, found by each sound's name; --full-scale is then 100",
      ).conflicts('listener'),
    );
  addLevelOptions(addRecogniserOptions(command), "reference's (or else the file's)")
    .option('--jobs <n>', 'threads', numberFrom(1, 1024, { whole: true }), availableParallelism())
    .option('--shard <I/N>', 'score only the Ith of N equal shares, counting from 1', parseShard)
    .action(async (input: string, options: BatchOptions) => {
      const { runBatch } = await import('../batch/run.ts');
      const levelGiven = command.getOptionValueSource('level') === 'cli';
      const jobsGiven = command.getOptionValueSource('jobs') === 'cli';
      await runBatch(core, input, { ...options, levelGiven, jobsGiven });
    });
}
