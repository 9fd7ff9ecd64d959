// How well predictions agree with what was observed.

export type Pair = [number, number];

export interface Agreement {
  count: number;
  rmse: number;
  /** Null for under three pairs, or where either side does not vary. */
  pearson: number | null;
  /** Tau-b, which allows for ties. */
  kendall: number | null;
}

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

function pearson(pairs: Pair[]): number {
  const [x0, y0] = [mean(pairs.map(([x]) => x)), mean(pairs.map(([, y]) => y))];
  const moment = (of: (x: number, y: number) => number) =>
    mean(pairs.map(([x, y]) => of(x - x0, y - y0)));
  return moment((x, y) => x * y) / Math.sqrt(moment((x) => x * x) * moment((_, y) => y * y));
}

/** How many ways there are to choose two items with the same key. */
function ties(keys: (number | string)[]): number {
  const seen = new Map<number | string, number>();
  return keys.reduce<number>((total, key) => {
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    return total + earlier;
  }, 0);
}

/** How many pairs of values are in falling order, by a merge sort. */
function inversions(values: number[]): { sorted: number[]; count: number } {
  if (values.length < 2) return { sorted: values, count: 0 };
  const middle = values.length >> 1;
  const [left, right] = [inversions(values.slice(0, middle)), inversions(values.slice(middle))];
  let [i, j, count] = [0, 0, left.count + right.count];
  const sorted = values.map(() => {
    const [a = Infinity, b = Infinity] = [left.sorted[i], right.sorted[j]];
    if (a <= b) i++;
    else [j, count] = [j + 1, count + middle - i];
    return Math.min(a, b);
  });
  return { sorted, count };
}

/** Knight's (1966) method, whose time grows as n log n. */
function kendall(pairs: Pair[]): number {
  const ordered = pairs.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const all = (pairs.length * (pairs.length - 1)) / 2;
  const [inX, inY] = [ties(pairs.map(([x]) => x)), ties(pairs.map(([, y]) => y))];
  const untied = all - inX - inY + ties(pairs.map(String));
  const discordant = inversions(ordered.map(([, y]) => y)).count;
  return (untied - 2 * discordant) / Math.sqrt((all - inX) * (all - inY));
}

export function agreementOf(pairs: Pair[]): Agreement {
  const tau = pairs.length < 3 ? NaN : kendall(pairs);
  const defined = Number.isFinite(tau);
  return {
    count: pairs.length,
    rmse: Math.sqrt(mean(pairs.map(([x, y]) => (x - y) ** 2))),
    pearson: defined ? pearson(pairs) : null,
    kendall: defined ? tau : null,
  };
}
