// Columns that qualify a level in another: "No response", "Heard", "Masked", "Aided" or remarks.
import { quoted } from '../hearing-test.ts';
import { limitCount, LIMITS } from '../../limits.ts';
import { isBlank, parseFlag, parseLevel } from './cells.ts';
import type { Column } from './columns.ts';
import { earOf, methodOf, parseLabel, says, type Label, type Method } from './label.ts';
import { fault, type Row } from './row.ts';

export type Marks = Method & { noResponse?: boolean };

function markIn(row: Row, { role, heading }: Column, cell: string): Marks | undefined {
  const answer = (inWords: boolean | undefined) => {
    const flag = parseFlag(cell) ?? inWords;
    if (flag !== undefined) return flag;
    throw fault(row, `${quoted(cell)} under ${quoted(heading)} is neither yes nor no.`);
  };
  if (role === 'masked') {
    // A number is the masker's level.
    return { masked: answer(parseLevel(cell) ? true : methodOf(parseLabel(cell)).masked) };
  }
  if (role === 'aided') return answer(says(parseLabel(cell), 'aided')) ? { unwanted: true } : {};
  if (role !== 'noResponse' && role !== 'response') return undefined;
  if (parseLevel(cell)?.noResponse) return { noResponse: true };
  if (says(parseLabel(cell), 'response')) return undefined;
  return answer(undefined) === (role === 'noResponse') ? { noResponse: true } : undefined;
}

/** A mark's heading may name an ear, a frequency or a conduction; what it omits matches any. */
const scopeOf = (label: Label) => [earOf(label), label.hz, methodOf(label).bone];

/** Gives the marks of the level under a heading. */
export function marksOf(row: Row): (heading: Label) => Marks {
  const onlyLevel = row.columns.filter(({ role }) => role === 'level').length === 1;
  const found = row.columns.flatMap((column, i) => {
    const cell = row.cells[i] ?? '';
    if (isBlank(cell)) return [];
    if (onlyLevel && (column.role === 'remark' || column.role === 'unknown')) {
      const written = parseLevel(cell);
      const unheard = written?.noResponse && written.dbHl === undefined;
      return unheard ? { marks: { noResponse: true }, scope: [] } : [];
    }
    const marks = markIn(row, column, cell);
    if (!marks) return [];
    const scope = scopeOf(column.label);
    if (marks.noResponse && !onlyLevel && scope.every((part) => part === undefined)) {
      throw fault(row, 'it does not say which level had no response. Write NR beside that level.');
    }
    return { marks, scope };
  });
  limitCount(found.length, LIMITS.markColumns, 'yes/no columns');

  return (heading) => {
    const own = scopeOf(heading);
    const covers = (part: unknown, i: number) => part === undefined || part === (own[i] ?? part);
    return found.reduce<Marks>(
      (all, { marks, scope }) => (scope.every(covers) ? Object.assign(all, marks) : all),
      {},
    );
  };
}
