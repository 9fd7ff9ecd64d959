// A summary's figures as rows of text, for the researcher's page and the command line.
import { number } from '../../app/text/format.ts';
import { MEASURES } from './outcomes.ts';
import type { Estimate } from './statistics.ts';
import type { Cell, Summary } from './summary.ts';

const NAMES: Record<Cell['measure'], string> = {
  ...MEASURES,
  curve_rms_db: 'Chosen gains, RMS difference over frequencies, dB',
};

export const tenths = (value?: number) => (value === undefined ? '' : number(value, 1));
export const intervalOf = ({ interval }: Estimate) => interval?.map(tenths).join(' to ') ?? '';

export function titleOf({ step, measure, group, scene }: Cell): string {
  const where = [step, scene, group && `group ${group}`].filter(Boolean).join(', ');
  return `${where}: ${NAMES[measure]}`;
}

export function labelOf({ measure, condition, item, less }: Cell): string {
  if (less) return `${condition} − ${less}`;
  return measure === 'preferred_percent'
    ? `${condition} over ${item}`
    : (condition ?? item ?? 'all');
}

export function figuresOf(estimate: Estimate): string[] {
  const { n, mean, deviation } = estimate;
  return [String(n), tenths(mean), intervalOf(estimate), tenths(deviation)];
}

export const FIGURE_COLUMNS = ['n', 'Mean', '95% interval', 'SD'];

export function progressOf(summary: Summary): string {
  const { started, finished, withdrawn, analysed, medianMinutes, simulated } = summary;
  const time =
    medianMinutes === undefined || simulated
      ? ''
      : `, in a median of ${tenths(medianMinutes)} minutes`;
  return `${started} started and ${finished} finished${time}; ${withdrawn} withdrew. ${analysed} are analysed.`;
}

export const SIMULATED = 'These are simulated listeners, not people.';
