// The researcher's summary, and the same as text.
import { InputError } from '../../formats/input-error.ts';
import { FLAGS } from '../../trial/analysis/flags.ts';
import { groupsOf } from '../../trial/analysis/statistics.ts';
import { Summariser, type Summary } from '../../trial/analysis/summary.ts';
import * as wording from '../../trial/analysis/wording.ts';
import type { Store } from './store.ts';

/** `exclude` lists flags, with commas between. */
export async function summaryOf(store: Store, exclude = ''): Promise<Summary> {
  const flags = exclude.split(',').filter(Boolean);
  const unknown = flags.find((flag) => !Object.hasOwn(FLAGS, flag));
  if (unknown)
    throw new InputError(
      `There is no flag "${unknown}". Choose from ${Object.keys(FLAGS).join(', ')}.`,
    );
  const summariser = new Summariser(store.study(), flags);
  for await (const run of store.runs()) summariser.add(run);
  return summariser.summary(store.withdrawn());
}

function tables(cells: Summary['retest'], prefix: string): string[] {
  return groupsOf(cells, wording.titleOf).flatMap((group) => {
    const rows = [
      ['', ...wording.FIGURE_COLUMNS],
      ...group.map((cell) => [wording.labelOf(cell), ...wording.figuresOf(cell)]),
    ];
    const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
    const lines = rows.map((row) =>
      row.map((cell, i) => (i === 0 ? cell.padEnd(width(i)) : cell.padStart(width(i)))).join('  '),
    );
    return ['', prefix + wording.titleOf(group[0]), ...lines.map((line) => `  ${line}`)];
  });
}

export function reportOf(summary: Summary): string {
  const flags = Object.entries(summary.flags).filter(([, count]) => count > 0);
  return [
    summary.title,
    ...(summary.simulated ? [wording.SIMULATED] : []),
    wording.progressOf(summary),
    `Flags: ${flags.map(([flag, count]) => `${flag} ${count}`).join(', ') || 'none'}`,
    ...tables(summary.outcomes, ''),
    ...tables(summary.retest, 'Retest less test, '),
  ].join('\n');
}
