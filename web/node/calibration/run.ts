// The calibrate command.
import {
  calibrate,
  evaluate,
  type Evaluation,
  LEVELS,
  predictBy,
  predictHeldOut,
} from '../../runtime/calibration/evaluate.ts';
import { writeWhole } from '../replace-file.ts';
import { note, printJson } from '../output.ts';
import { readObservations, readScores } from './inputs.ts';
import { plot } from './plot.ts';

export interface CalibrateOptions {
  responses: string[];
  test?: string[];
  metric?: string;
  plot?: string;
  json?: boolean;
}

function printEvaluation(title: string, evaluation: Evaluation): void {
  const line = (heading: string, cells: string[]) =>
    console.log(heading.padEnd(26) + cells.map((cell) => cell.padStart(9)).join(''));
  console.log();
  line(title, ['number', 'RMSE', 'Pearson', 'Kendall']);
  for (const level of LEVELS) {
    const { count, rmse, pearson, kendall } = evaluation[level];
    const correlations = [pearson, kendall].map((value) => value?.toFixed(3) ?? '-');
    line(`  by ${level}`, [String(count), rmse.toFixed(2), ...correlations]);
  }
}

export async function runCalibration(paths: string[], options: CalibrateOptions): Promise<void> {
  const scores = await readScores(paths, options.metric);
  const { metric } = scores;
  const { observations, unscored } = await readObservations(options.responses, scores);
  const further = options.test && (await readObservations(options.test, scores));
  const map = calibrate(observations);
  const fitted = predictBy(map, observations);
  const heldOut = predictHeldOut(observations);
  if (options.plot) {
    const how = heldOut ? 'with each listener held out' : 'by the fitted map';
    await writeWhole(options.plot, plot(metric, map, heldOut ?? fitted, how));
  }

  const left = unscored + (further?.unscored ?? 0);
  if (left > 0) note(`${left} responses have no score, and are left out.`);
  if (!heldOut) note('There are too few listeners to hold any out.');
  const report = {
    metric,
    ...map,
    unscored: left,
    fitted: evaluate(fitted),
    heldOut: heldOut ? evaluate(heldOut) : null,
    test: further ? evaluate(predictBy(map, further.observations)) : null,
  };
  if (options.json) return printJson(report);
  const [k, x0] = [map.k, map.x0].map((value) => value.toPrecision(4));
  console.log(`Percent correct = 100 / (1 + exp(-k (${metric} - x0))), with x0 = ${x0}, k = ${k}`);
  printEvaluation('Fitted to all', report.fitted);
  if (report.heldOut) printEvaluation('Each listener held out', report.heldOut);
  if (report.test) printEvaluation('Test responses', report.test);
}
