// Looking things up by name in the core's tables.
import type { Fitting } from '../formats/fitting.ts';
import type { Listener } from '../formats/listener.ts';
import type { Core } from './core.ts';
import { InputError } from '../formats/input-error.ts';

export function findRow(names: string[], name: string): number {
  return names.findIndex((row) => row.toLowerCase() === name.toLowerCase());
}

export function rowNamed(names: string[], name: string, what: string): number {
  const row = findRow(names, name);
  if (row < 0)
    throw new InputError(`There is no ${what} "${name}". Choose from ${names.join(', ')}.`);
  return row;
}

export function presetNamed(core: Core, name: string): Listener {
  return core.preset(rowNamed(core.presetNames(), name, 'listener'));
}

export function prescribe(core: Core, method: string, listener: Listener): Fitting {
  const row = rowNamed(core.prescriptionNames(), method, 'prescription');
  return { left: core.prescribe(row, listener.left), right: core.prescribe(row, listener.right) };
}

/** In the order of the core's `Grade`. */
const GRADES = [
  'normal',
  'mild',
  'moderate',
  'moderately severe',
  'severe',
  'profound',
  'complete',
  'unilateral',
] as const;

export function gradeOf(core: Core, listener: Listener): (typeof GRADES)[number] {
  return GRADES[core.gradeOf(listener)] ?? 'normal';
}

/** Ears with so little hearing left that no gain will make speech clear. */
export function deadEars(core: Core, listener: Listener): ('left' | 'right')[] {
  return (['left', 'right'] as const).filter(
    (ear) => core.cochlearAverageDbHl(listener[ear]) >= 105,
  );
}
