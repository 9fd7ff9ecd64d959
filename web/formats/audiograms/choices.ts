// Makes the list that the user picks from.
import { InputError } from '../input-error.ts';
import type { Listener } from '../listener.ts';
import type { HearingTest } from './hearing-test.ts';
import { labelled } from './labels.ts';
import { limitCount, LIMITS } from '../limits.ts';
import { toListener } from './to-listener.ts';

export interface FoundAudiogram {
  /** Unique in its file; never a name or a birth date. */
  label: string;
  listener: Listener;
  notes: string[];
}

const MOST_FAULTS_NAMED = 3;

export function choices(tests: HearingTest[]): FoundAudiogram[] {
  if (tests.length === 0) throw new InputError('The file holds no pure-tone thresholds.');
  limitCount(tests.length, LIMITS.audiograms, 'audiograms');

  const found: FoundAudiogram[] = [];
  const faults: string[] = [];
  for (const { label, test } of labelled(tests)) {
    try {
      found.push({ label, ...toListener(test) });
    } catch (error) {
      if (!(error instanceof InputError) || tests.length === 1) throw error;
      faults.push(`${label} is left out. ${error.message}`);
    }
  }

  const leftOut = faults.slice(0, MOST_FAULTS_NAMED);
  const more = faults.length - leftOut.length;
  if (more > 0) leftOut.push(`${more} more ${more === 1 ? 'is' : 'are'} left out.`);
  if (found.length === 0) {
    throw new InputError(`No audiogram in the file can be used. ${leftOut.join(' ')}`);
  }
  for (const { notes } of found) notes.push(...leftOut);
  return found;
}
