// Fitting a measure to a listening test, and judging the fit.
import { InputError } from '../../formats/input-error.ts';
import { type Agreement, agreementOf, mean, type Pair } from './agreement.ts';
import { fitLogistic, type Logistic, percentAt } from './logistic.ts';

/** One sentence that one listener heard. */
export interface Observation {
  score: number;
  percent: number;
  listener: string;
  system: string;
}

export interface Predicted extends Observation {
  predicted: number;
}

export const LEVELS = ['sentence', 'listener', 'system'] as const;
export type Evaluation = Record<(typeof LEVELS)[number], Agreement>;

const LEAST_OBSERVATIONS = 3;
/** With more listeners than this, several are held out together. */
const MOST_FOLDS = 40;

const fitTo = (observations: Observation[]) =>
  fitLogistic(observations.map(({ score, percent }) => [score, percent]));

export function calibrate(observations: Observation[]): Logistic {
  if (observations.length < LEAST_OBSERVATIONS)
    throw new InputError(`A fit needs at least ${LEAST_OBSERVATIONS} scored responses.`);
  const map = fitTo(observations);
  if (map) return map;
  throw new InputError(
    "There is nothing to fit: the listeners' results do not vary with the scores.",
  );
}

export function predictBy(map: Logistic, observations: Observation[]): Predicted[] {
  return observations.map((item) => ({ ...item, predicted: percentAt(map, item.score) }));
}

/** Each listener by a map fitted to the others; nothing, if the others leave too little to fit. */
export function predictHeldOut(observations: Observation[]): Predicted[] | undefined {
  const listeners = [...new Set(observations.map(({ listener }) => listener))].sort();
  const folds = new Map(listeners.map((listener, i) => [listener, i % MOST_FOLDS]));
  const predictions: Predicted[][] = [];
  for (const fold of new Set(folds.values())) {
    const held = ({ listener }: Observation) => folds.get(listener) === fold;
    const map = fitTo(observations.filter((item) => !held(item)));
    if (!map) return undefined;
    predictions.push(predictBy(map, observations.filter(held)));
  }
  return predictions.flat();
}

/** The mean prediction and the mean result of each listener, or of each system. */
export function meansBy(level: 'listener' | 'system', predictions: Predicted[]): Map<string, Pair> {
  const groups = new Map<string, Predicted[]>(predictions.map((item) => [item[level], []]));
  for (const item of predictions) groups.get(item[level])?.push(item);
  return new Map(
    [...groups].map(([name, items]) => [
      name,
      [mean(items.map(({ predicted }) => predicted)), mean(items.map(({ percent }) => percent))],
    ]),
  );
}

export function evaluate(predictions: Predicted[]): Evaluation {
  return {
    sentence: agreementOf(predictions.map(({ predicted, percent }) => [predicted, percent])),
    listener: agreementOf([...meansBy('listener', predictions).values()]),
    system: agreementOf([...meansBy('system', predictions).values()]),
  };
}
