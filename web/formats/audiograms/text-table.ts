// Tables as text: delimited, or with spaces between the cells.
import { parseDelimited } from '../delimited.ts';
import type { HearingTest } from './hearing-test.ts';
import { LIMITS } from '../limits.ts';
import { readSheets } from './sheets.ts';

/** Spaces, except those inside a cell such as "1 kHz", "Right ear" or "Left bone". */
const BETWEEN_CELLS = /\s(?!\s|\(|(?:k?hz|db|dbhl|hl|ear|air|bone|ac|bc|conduction)\b)/i;

export async function read(file: Blob): Promise<HearingTest[]> {
  const data = parseDelimited(await file.text(), LIMITS.rows, LIMITS.cells);
  const spaced = data.every((row) => row.length === 1);
  const rows = spaced ? data.map(([line = '']) => line.trim().split(BETWEEN_CELLS)) : data;
  return readSheets([{ name: '', rows, spaced }]);
}
