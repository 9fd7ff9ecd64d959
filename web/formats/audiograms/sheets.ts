// Where text tables and workbooks meet.
import { InputError } from '../input-error.ts';
import type { HearingTest } from './hearing-test.ts';
import { limitCount, LIMITS } from '../limits.ts';
import { readNhanes } from './nhanes.ts';
import type { Sheet } from './table/blocks.ts';
import { readTyped } from './table/typed.ts';

/** No heading or level is longer, and patterns stay quick on what is left of a long remark. */
const MOST_CHARACTERS = 200;

function tidied(sheet: Sheet): Sheet {
  const width = sheet.rows.reduce((most, row) => Math.max(most, row.length), 0);
  limitCount(sheet.rows.length, LIMITS.rows, 'rows');
  limitCount(sheet.rows.length * width, LIMITS.cells, 'cells');
  limitCount(width, LIMITS.columns, 'columns');
  const tidy = (cell: string) => cell.trim().slice(0, MOST_CHARACTERS).normalize('NFKC');
  return { ...sheet, rows: sheet.rows.map((row) => row.map(tidy)) };
}

export function readSheets(sheets: Sheet[]): HearingTest[] {
  const read = sheets.map(tidied).map((sheet) => ({ sheet, nhanes: readNhanes(sheet.rows) }));
  const tests = [
    ...read.flatMap(({ nhanes }) => nhanes ?? []),
    ...readTyped(read.filter(({ nhanes }) => !nhanes).map(({ sheet }) => sheet)),
  ];
  if (tests.length > 0) return tests;
  throw new InputError(
    'No thresholds were found under a row of headings. A table needs frequencies as headings, ' +
      'above rows that begin Right and Left; or the headings Frequency, Right and Left; ' +
      'or Ear, Frequency and Threshold.',
  );
}
