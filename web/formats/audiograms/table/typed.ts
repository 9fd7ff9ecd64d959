// Tables as people type them. A level's ear, frequency and method can each come from its column's
// heading, from its row, or from a title above, which covers every layout with one rule.
import type { Ear, HearingTest } from '../hearing-test.ts';
import { limitCount, LIMITS } from '../../limits.ts';
import { blocksOf, isDetail, type Sheet } from './blocks.ts';
import { isBlank, parseFrequency, parseLevel } from './cells.ts';
import { Context } from './context.ts';
import { earOf, parseLabel, says } from './label.ts';
import { readingsOf } from './readings.ts';
import { cellsFor, fault, labelsOf, type Row } from './row.ts';

type TypedTest = HearingTest & { notes: string[]; dateIsBare: boolean };

function holdsData(row: Row): boolean {
  if (row.columns.length === 0 || isDetail(row.cells)) return false;
  const levels = cellsFor(row, 'level').filter((cell) => !isBlank(cell));
  if (levels.some(parseLevel) || cellsFor(row, 'frequency').some(parseFrequency)) return true;
  return levels.length > 0 && cellsFor(row, 'ear', 'unknown').map(parseLabel).some(earOf);
}

/** A row such as "Average" at the foot of a column of frequencies. */
const isSummary = (row: Row) =>
  cellsFor(row, 'frequency', 'id', 'date').some((cell) => {
    const label = parseLabel(cell);
    return label.plain && says(label, 'otherTest', 'other', 'remark');
  });

function checkAlignment(row: Row, spaced = false): void {
  const { cells, columns } = row;
  const last = columns.findLastIndex(({ heading }) => heading);
  if (cells.slice(last + 1).some((cell) => parseLevel(cell)?.dbHl !== undefined)) {
    throw fault(row, 'it has more values than there are headings.');
  }
  if (spaced && cells.length !== columns.length) {
    throw fault(row, 'its values do not match the headings. Write - for a missing one.');
  }
}

/** A column of levels whose heading is a mistyped frequency would otherwise vanish unseen. */
function unreadColumnNotes({ cells, columns }: Row): string[] {
  if (columns.some(({ role }) => role === 'frequency')) return [];
  const isLevel = (i: number) => columns[i]?.role === 'level';
  return columns.flatMap(({ role }, i) =>
    role === 'unknown' && (isLevel(i - 1) || isLevel(i + 1)) && parseLevel(cells[i] ?? '')
      ? `Column ${i + 1} is left out: its heading is not a frequency.`
      : [],
  );
}

function* rowsOf(sheet: Sheet, prefix: string, context: Context): Generator<Row> {
  for (const { columns, rows } of blocksOf(sheet)) {
    context.startTable();
    if (columns[0]?.role === 'unknown') context.readTitle([columns[0].heading]);
    for (const { number, cells } of rows) {
      const row = { place: `${prefix}row ${number}`, cells, columns };
      if (!holdsData(row)) context.readTitle(cells);
      else if (!isSummary(row)) yield row;
    }
  }
}

function withoutLoneBareDates(tests: TypedTest[]): HearingTest[] {
  const counts = new Map<string | undefined, number>();
  for (const { person } of tests) counts.set(person, (counts.get(person) ?? 0) + 1);
  // Nobody has two birth dates.
  return tests.map((test) =>
    test.dateIsBare && counts.get(test.person) === 1 ? { ...test, date: undefined } : test,
  );
}

export function readTyped(sheets: Sheet[]): HearingTest[] {
  const tests = new Map<string, TypedTest>();
  let count = 0;
  sheets.forEach((sheet, index) => {
    const context = new Context();
    const name = parseLabel(sheet.name);
    context.readTitle([sheet.name]);
    // Sheets called "Right" and "Left", or by their dates, belong to one listener.
    const shared = name.plain && (name.date || says(name, 'left', 'right', 'air', 'bone'));

    for (const row of rowsOf(sheet, sheets.length > 1 ? `sheet ${index + 1}, ` : '', context)) {
      const labels = labelsOf(row);
      context.readIdentity(row, labels);
      const method = context.methodFor(labels);
      const person = `${shared ? '' : index}\n${context.person}`;
      const testOn = (headed?: string): TypedTest => {
        const date = headed ?? context.date;
        const dateIsBare = !headed && context.dateIsBare;
        const key = `${date}\n${person}`;
        const { id } = context;
        const test = tests.get(key) ?? { person, id, date, dateIsBare, thresholds: [], notes: [] };
        tests.set(key, test);
        return test;
      };
      if (method.unwanted) continue;
      checkAlignment(row, sheet.spaced);

      let rowEar: Ear | undefined;
      let unread = unreadColumnNotes(row);
      const readings = readingsOf(row);
      if (readings.length === 0 && labels.ear) context.earFor(row, labels);
      for (const reading of readings) {
        const { heading, hz, dbHl, noResponse, bone, masked, spl, unwanted } = {
          ...method,
          ...reading,
        };
        if (unwanted) continue;
        if (spl) throw fault(row, 'the levels are in dB SPL, but an audiogram is in dB HL.');
        if (says(heading, 'both'))
          throw fault(row, 'a column is for both ears. Give each its own.');
        const ear = earOf(heading) ?? (rowEar ??= context.earFor(row, labels));
        if (labels.ear && labels.ear !== ear)
          throw fault(row, 'it and a heading name different ears.');
        limitCount(++count, LIMITS.thresholds, 'thresholds');
        const test = testOn(heading.date);
        test.thresholds.push({ ear, hz, dbHl, noResponse, bone, masked, place: row.place });
        test.notes.push(...unread);
        unread = [];
      }
    }
  });
  return withoutLoneBareDates([...tests.values()]);
}
