import { type Command, InvalidArgumentError } from 'commander';
import type { CalibrateOptions } from '../calibration/run.ts';

function svgPath(path: string): string {
  if (/\.svg$/i.test(path)) return path;
  throw new InvalidArgumentError('Its name must end in .svg.');
}

export function addCalibrate(program: Command): void {
  program
    .command('calibrate')
    .description("fit the logistic map from a measure to listeners' word scores, and evaluate it")
    .argument('<scores...>', 'CSV or JSON with a score for each signal, such as `batch` writes')
    .requiredOption(
      '--responses <files...>',
      "a trial's export, or a Clarity challenge's responses",
    )
    .option('--metric <name>', 'the column of scores, where there are several')
    .option('--test <files...>', 'further responses, which are predicted but not fitted')
    .option('--plot <file>', 'an SVG to write', svgPath)
    .option('--json', 'print one JSON object')
    .action(async (scores: string[], options: CalibrateOptions) => {
      const { runCalibration } = await import('../calibration/run.ts');
      await runCalibration(scores, options);
    });
}
