// Means with their intervals, gathered one value at a time.

/** The chance that Student's t lies within ±`t` (Abramowitz and Stegun 26.7.3 and 26.7.4). */
function within(t: number, degrees: number): number {
  const angle = Math.atan(t / Math.sqrt(degrees));
  const odd = degrees % 2;
  let [sum, term] = [0, odd ? Math.cos(angle) : 1];
  for (let k = odd; k < degrees - 1; k += 2) {
    sum += term;
    term *= (Math.cos(angle) ** 2 * (k + 1)) / (k + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
}

/** Beyond this, the critical value changes only in its third decimal. */
const MOST_DEGREES = 2000;

export function criticalT95(degrees: number): number {
  let [low, high] = [1.9, 13];
  while (high - low > 1e-5) {
    const middle = (low + high) / 2;
    if (within(middle, Math.min(degrees, MOST_DEGREES)) < 0.95) low = middle;
    else high = middle;
  }
  return low;
}

export interface Estimate {
  n: number;
  mean: number;
  /** These need two values. The interval is the mean's, at 95%. */
  deviation?: number;
  interval?: [number, number];
}

/** Welford's method. */
export class Tally {
  private n = 0;
  private mean = 0;
  private squares = 0;

  add(value: number): void {
    const step = value - this.mean;
    this.mean += step / ++this.n;
    this.squares += step * (value - this.mean);
  }

  estimate(): Estimate {
    const { n, mean } = this;
    if (n < 2) return { n, mean };
    const deviation = Math.sqrt(this.squares / (n - 1));
    // Where everyone agrees, an interval of no width would claim a certainty that is not there.
    if (deviation === 0) return { n, mean, deviation };
    const half = (criticalT95(n - 1) * deviation) / Math.sqrt(n);
    return { n, mean, deviation, interval: [mean - half, mean + half] };
  }
}

export const sumOf = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const meanOf = (values: number[]) => sumOf(values) / values.length;

export function rmsApart(a: number[], b: number[]): number {
  return Math.sqrt(meanOf(a.map((value, i) => (value - (b[i] ?? NaN)) ** 2)));
}

/** Lists of the items that share a key, in the order met. */
export function groupsOf<Item>(items: Item[], key: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const name = JSON.stringify(key(item));
    if (!groups.get(name)?.push(item)) groups.set(name, [item]);
  }
  return [...groups.values()];
}
