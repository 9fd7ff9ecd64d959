// The core's table of measures, and the names by which their values are asked for.
import type { Core } from './core.ts';
import { InputError } from './input-error.ts';

export interface MeasureRow {
  name: string;
  group: 'intelligibility' | 'quality' | 'loudness';
  /** The names of its further values, with spaces between. */
  parts: string;
  needsReference: boolean;
  /** It models the loss itself. Any other is taken after the simulator. */
  hasOwnEar: boolean;
  /** Lower is better. */
  isDistance: boolean;
  /** It is biased for less sound than this. */
  advisedSeconds: number;
}

export interface Metric extends Omit<MeasureRow, 'parts'> {
  /** The measure that it comes from, in the core's table. */
  row: number;
  /** Its place among that measure's values. */
  index: number;
  /** The metrics that are reported with it. */
  parts: string[];
}

/** The percentage of words, which follows from HASPI. */
export const WORDS = 'words';

const tables = new WeakMap<Core, Metric[]>();

function readTable(core: Core): Metric[] {
  return core.measures().flatMap((measure, row) => {
    const parts = measure.parts.split(' ').filter(Boolean);
    const own = { ...measure, row, index: 0, parts };
    return [
      own,
      ...parts.map((name, i) => ({ ...own, name, index: i + 1, parts: [] })),
      ...(measure.name === 'haspi' ? [{ ...own, name: WORDS }] : []),
    ];
  });
}

/** Every measure, each followed by its parts. */
export function metricsOf(core: Core): Metric[] {
  const table = tables.get(core) ?? readTable(core);
  tables.set(core, table);
  return table;
}

/** The measures without their parts. */
export function mainMetricsOf(core: Core): Metric[] {
  return metricsOf(core).filter(({ index }) => index === 0);
}

export function metricNamed(core: Core, text: string): Metric {
  const name = text.trim().toLowerCase();
  const metric = metricsOf(core).find((row) => row.name === name);
  if (metric) return metric;
  const why = name === 'pesq' ? ': its licence keeps it out of Earshot' : '';
  const names = mainMetricsOf(core).map((row) => row.name);
  throw new InputError(`There is no metric "${name}"${why}. Choose from ${names.join(', ')}.`);
}

/** The metrics that these names ask for, each once, with their parts. `all` asks for every one. */
export function metricsNamed(core: Core, names: string[], { withReference = true } = {}): Metric[] {
  const all = mainMetricsOf(core).filter(({ needsReference }) => withReference || !needsReference);
  const asked = names.flatMap((name) =>
    name.trim().toLowerCase() === 'all' ? all : metricNamed(core, name),
  );
  const lacking = asked.filter(({ needsReference }) => needsReference && !withReference);
  if (lacking.length > 0) {
    throw new InputError(
      `${lacking.map(({ name }) => name).join(' and ')} cannot be computed without the clean speech: give it as the reference (--reference).`,
    );
  }
  const withParts = asked.flatMap((metric) => [
    metric,
    ...metric.parts.map((name) => metricNamed(core, name)),
  ]);
  return [...new Set(withParts)];
}
