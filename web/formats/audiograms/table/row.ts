// One row under its headings, and what its labels say.
import { InputError } from '../../input-error.ts';
import type { Ear } from '../hearing-test.ts';
import { isBlank } from './cells.ts';
import type { Column, Role } from './columns.ts';
import { earOf, methodOf, parseLabel, says, type Method } from './label.ts';

export interface Row {
  /** For messages: "row 3". */
  place: string;
  cells: string[];
  columns: Column[];
}

export const fault = ({ place }: Row, text: string) =>
  new InputError(`${place.charAt(0).toUpperCase()}${place.slice(1)}: ${text}`);

export const cellsFor = ({ cells, columns }: Row, ...roles: Role[]) =>
  cells.filter((cell, i) => cell && roles.includes(columns[i]?.role ?? 'ignored'));

export interface RowLabels {
  ear?: Ear;
  method: Method;
  /** A date in a column with no heading, which might be a birth date. */
  bareDate?: string;
  /** It has a label that could be an ear in words that are not known. */
  unknown?: string;
}

export function labelsOf(row: Row): RowLabels {
  const hasEarColumn = row.columns.some(({ role }) => role === 'ear');
  const earsAbove = row.columns.every(({ role, label }) => role !== 'level' || earOf(label));
  const found: RowLabels = { method: {} };
  row.columns.forEach(({ role, heading }, i) => {
    const cell = row.cells[i] ?? '';
    if ((role !== 'ear' && role !== 'unknown') || isBlank(cell)) return;
    const label = parseLabel(cell);
    const forEars = role === 'ear' || !(hasEarColumn || earsAbove);
    if (label.plain || forEars) Object.assign(found.method, methodOf(label));
    if (label.plain && !heading) found.bareDate ??= label.date;
    if (!forEars || found.method.unwanted) return;

    const ear = earOf(label);
    if (ear ? found.ear && found.ear !== ear : says(label, 'left', 'right', 'both')) {
      throw fault(row, 'it names both ears. Give each ear its own row.');
    }
    found.ear ??= ear;
    const meant = says(label, 'air', 'bone', 'level', 'masked', 'unmasked') || label.date;
    if (!ear && !(label.plain && meant) && (role === 'ear' || i === 0)) found.unknown = cell;
  });
  return found;
}
