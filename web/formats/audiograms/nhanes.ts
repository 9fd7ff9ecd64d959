// The threshold columns of NHANES audiometry (AUX) files.
import { earName, EARS, numberIn, type HearingTest, type Threshold } from './hearing-test.ts';
import { limitCount, LIMITS } from '../limits.ts';
import { isBlank } from './table/cells.ts';

const NO_RESPONSE = 666;
const COULD_NOT_OBTAIN = 888;

/** In order of preference. A retest (AUXR) is made where the other ear may have heard the tone. */
const COLUMNS: [hz: number, ...stems: string[]][] = [
  [500, 'AUXR5C', 'AUXU500'],
  [1000, 'AUXR1K1', 'AUXR1K2', 'AUXU1K1', 'AUXU1K2'],
  [2000, 'AUXR2K', 'AUXU2K'],
  [3000, 'AUXR3K', 'AUXU3K'],
  [4000, 'AUXR4K', 'AUXU4K'],
  [6000, 'AUXR6K', 'AUXU6K'],
  [8000, 'AUXR8K', 'AUXU8K'],
];

const isHeading = (row: string[]) => row.some((cell) => /^AUXU(500|\dK\d?)[LR]$/i.test(cell));

/** Undefined if `rows` are not from NHANES. */
export function readNhanes(rows: string[][]): HearingTest[] | undefined {
  const top = rows.findIndex(isHeading);
  const names = rows[top]?.map((name) => name.toUpperCase());
  if (!names) return undefined;
  limitCount(rows.length - top - 1, LIMITS.audiograms, 'audiograms');
  const columnOf = new Map(names.map((name, column) => [name, column]));

  return rows.flatMap((row, index) => {
    const cell = (name: string) => row[columnOf.get(name) ?? -1] ?? '';
    const seqn = Number(cell('SEQN').replace(/[,. ](?=\d{3}$)/, ''));
    if (index <= top || !row.some((text) => /\d/.test(text)) || isHeading(row)) return [];
    const place = `row ${index + 1}`;
    const notes: string[] = [];
    const thresholds = EARS.flatMap((ear) =>
      COLUMNS.flatMap(([hz, ...stems]): Threshold[] => {
        const given = stems
          .map((stem) => stem + (ear === 'left' ? 'L' : 'R'))
          .filter((name) => !isBlank(cell(name)))
          .map((name) => {
            const value = numberIn(cell(name).replace(',', '.'), `Row ${index + 1}: ${name}`);
            // Conversion from SAS can turn 0 into about 5e-79.
            return { name, dbHl: Math.abs(value) < 1e-9 ? 0 : value };
          });
        const { name, dbHl } = given.find((each) => each.dbHl !== COULD_NOT_OBTAIN) ?? {};
        if (!name) {
          if (given.length > 0) notes.push(`${earName(ear)}: ${hz} Hz could not be measured.`);
          return [];
        }
        if (name.startsWith('AUXR')) notes.push(`${earName(ear)}: the retest at ${hz} Hz is used.`);
        return [dbHl === NO_RESPONSE ? { ear, hz, noResponse: true } : { ear, hz, dbHl, place }];
      }),
    );
    return { person: place, id: seqn ? `SEQN ${seqn}` : undefined, thresholds, notes };
  });
}
