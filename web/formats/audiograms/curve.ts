// Chooses one level for each frequency of one ear and one kind of conduction.
import { InputError } from '../input-error.ts';
import { LEAST_DB_HL, MOST_DB_HL } from '../listener.ts';
import { earName, type Ear, type HearingTest, type Threshold } from './hearing-test.ts';

export type Point = Threshold & { dbHl: number };

/** Audiometers reach a little past Earshot's range; anything further is a typing mistake. */
const MARGIN_DB = 10;

const nameOf = ({ ear, bone }: Threshold) => earName(ear) + (bone ? ', bone conduction' : '');
const placeOf = ({ place }: Threshold) => (place ? ` (${place})` : '');

function plausible(threshold: Threshold): Point {
  const { hz, dbHl = MOST_DB_HL } = threshold;
  const [least, most] = [LEAST_DB_HL - MARGIN_DB, MOST_DB_HL + MARGIN_DB];
  if (hz < 20 || hz > 20000) {
    throw new InputError(
      `${nameOf(threshold)}: ${hz} Hz${placeOf(threshold)} is outside 20 to 20000 Hz.`,
    );
  }
  if (dbHl < least || dbHl > most) {
    throw new InputError(
      `${nameOf(threshold)}: ${dbHl} dB HL at ${hz} Hz${placeOf(threshold)} ` +
        `is outside ${least} to ${most} dB HL.`,
    );
  }
  return { ...threshold, dbHl };
}

function ofRepeated(a: Point, b: Point, test: HearingTest, notes: string[]): Point {
  if (a.dbHl === b.dbHl && !a.noResponse === !b.noResponse) return a;
  if (!test.hasRetests) {
    const [first, second] = [a, b].map((p) => `${p.dbHl}${p.noResponse ? ' NR' : ''}${placeOf(p)}`);
    throw new InputError(
      `${nameOf(a)} has two thresholds at ${a.hz} Hz: ${first} and ${second}. ` +
        'Remove one, or say what differs: the listener, the date, masking or bone conduction.',
    );
  }
  notes.push(`${nameOf(a)}: ${a.hz} Hz was tested more than once; the best response is used.`);
  if (!a.noResponse !== !b.noResponse) return a.noResponse ? b : a;
  // Of two tones that were not heard, the louder says more.
  const [lower, higher] = a.dbHl < b.dbHl ? [a, b] : [b, a];
  return a.noResponse ? higher : lower;
}

function heldToRange(point: Point, notes: string[]): Point {
  // Adding zero turns -0 into 0.
  const dbHl = Math.min(MOST_DB_HL, Math.max(LEAST_DB_HL, point.dbHl)) + 0;
  if (dbHl !== point.dbHl) {
    notes.push(`${nameOf(point)}: ${point.dbHl} dB HL at ${point.hz} Hz is held to ${dbHl} dB HL.`);
  }
  return { ...point, dbHl };
}

/** Ascending in frequency. Adds to `notes`. */
export function curve(test: HearingTest, ear: Ear, bone: boolean, notes: string[]): Point[] {
  const all = test.thresholds.filter((t) => t.ear === ear && Boolean(t.bone) === bone);
  const maskedHz = new Set(all.filter(({ masked }) => masked).map(({ hz }) => hz));
  const byHz = new Map<number, Point>();
  for (const point of all.filter(({ masked, hz }) => masked || !maskedHz.has(hz)).map(plausible)) {
    const earlier = byHz.get(point.hz);
    byHz.set(point.hz, earlier ? ofRepeated(earlier, point, test, notes) : point);
  }
  return [...byHz.values()].sort((a, b) => a.hz - b.hz).map((point) => heldToRange(point, notes));
}
