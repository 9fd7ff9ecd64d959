// The tables of measures, and the names by which their values are asked for.
import type { Core } from './core.ts';
import { InputError } from '../formats/input-error.ts';
import { comparesSounds, MODEL_MEASURES, type ModelMeasure } from './model-measures.ts';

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
  /** Instead, for a measure that needs a model. */
  model?: ModelMeasure;
  /** Its place among that measure's values. */
  index: number;
  /** The metrics that are reported with it. */
  parts: string[];
}

/** The percentage of words, which follows from HASPI. */
export const WORDS = 'words';

const tables = new WeakMap<Core, Metric[]>();

function withParts(measures: (MeasureRow & Pick<Metric, 'model'>)[]): Metric[] {
  return measures.flatMap((measure, row) => {
    const parts = measure.parts.split(' ').filter(Boolean);
    const own = { ...measure, row, index: 0, parts };
    return [
      own,
      ...parts.map((name, i) => ({ ...own, name, index: i + 1, parts: [] })),
      ...(measure.name === 'haspi' ? [{ ...own, name: WORDS }] : []),
    ];
  });
}

export const MODEL_METRICS = withParts(MODEL_MEASURES.map((model) => ({ ...model, model })));

/** Every measure of the core, each followed by its parts. */
export function metricsOf(core: Core): Metric[] {
  const table = tables.get(core) ?? withParts(core.measures());
  tables.set(core, table);
  return table;
}

/** The measures without their parts. */
export function mainMetricsOf(core: Core): Metric[] {
  return metricsOf(core).filter(({ index }) => index === 0);
}

export function metricNamed(core: Core, text: string): Metric {
  const name = text.trim().toLowerCase();
  const metrics = [...metricsOf(core), ...MODEL_METRICS];
  const metric = metrics.find((row) => row.name === name);
  if (metric) return metric;
  const why = name === 'pesq' ? ': its licence keeps it out of Earshot' : '';
  const names = metrics.flatMap((row) => (row.index === 0 ? row.name : []));
  throw new InputError(`There is no metric "${name}"${why}. Choose from ${names.join(', ')}.`);
}

/** The metrics that these names ask for, each once, with their parts. `all` is the core's. */
export function metricsNamed(
  core: Core,
  names: string[],
  { withReference = true, withWords = false } = {},
): Metric[] {
  const all = mainMetricsOf(core).filter(({ needsReference }) => withReference || !needsReference);
  const asked = names.flatMap((name) =>
    name.trim().toLowerCase() === 'all' ? all : metricNamed(core, name),
  );
  const lacking = asked.filter(
    (metric) => !withReference && comparesSounds(metric.model ?? metric, withWords),
  );
  if (lacking.length > 0) {
    const words = lacking.every(({ model }) => model?.takesWords) ? ', or give its words' : '';
    throw new InputError(
      `${lacking.map(({ name }) => name).join(' and ')} cannot be computed without the clean speech: give it as the reference (--reference)${words}.`,
    );
  }
  const wanted = asked.flatMap((metric) => [
    metric,
    ...metric.parts.map((name) => metricNamed(core, name)),
  ]);
  return [...new Set(wanted)];
}
