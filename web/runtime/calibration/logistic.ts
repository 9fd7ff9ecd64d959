// The map from a measure to listeners' scores: percent = 100 / (1 + exp(−k (x − x0))).
import { mean, type Pair } from './agreement.ts';

export interface Logistic {
  x0: number;
  k: number;
}

const MOST_STEPS = 200;

const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));

export const percentAt = ({ x0, k }: Logistic, x: number): number => 100 * sigmoid(k * (x - x0));

/**
 * Unweighted least squares through pairs of score and percentage, by Levenberg and Marquardt's
 * method. There is no fit where the percentages do not vary with the scores.
 */
export function fitLogistic(pairs: Pair[]): Logistic | undefined {
  const centre = mean(pairs.map(([x]) => x));
  const spread = Math.sqrt(mean(pairs.map(([x]) => (x - centre) ** 2)));
  const varies = (side: 0 | 1) => pairs.some((pair) => pair[side] !== pairs[0]?.[side]);
  if (!varies(0) || !varies(1)) return undefined;
  const points = pairs.map(([x, percent]): Pair => [(x - centre) / spread, percent / 100]);

  /** The squared error of the curve a + bz, and its normal equations. */
  const assess = (a: number, b: number) => {
    const sums = { a, b, error: 0, aa: 0, ab: 0, bb: 0, towardsA: 0, towardsB: 0 };
    for (const [z, share] of points) {
      const p = sigmoid(a + b * z);
      const [slope, miss] = [p * (1 - p), share - p];
      sums.error += miss * miss;
      sums.aa += slope * slope;
      sums.ab += slope * slope * z;
      sums.bb += slope * slope * z * z;
      sums.towardsA += slope * miss;
      sums.towardsB += slope * miss * z;
    }
    return sums;
  };

  let best = assess(0, 0);
  for (let step = 0, damping = 1e-3; step < MOST_STEPS; step++) {
    const { ab, towardsA, towardsB } = best;
    const [aa, bb] = [best.aa * (1 + damping), best.bb * (1 + damping)];
    const determinant = aa * bb - ab * ab;
    const da = (bb * towardsA - ab * towardsB) / determinant;
    const db = (aa * towardsB - ab * towardsA) / determinant;
    if (!(Math.hypot(da, db) > 1e-7)) break;
    const next = assess(best.a + da, best.b + db);
    damping *= next.error < best.error ? 0.3 : 10;
    if (next.error < best.error) best = next;
  }
  return best.b === 0 ? undefined : { x0: centre - (best.a * spread) / best.b, k: best.b / spread };
}
