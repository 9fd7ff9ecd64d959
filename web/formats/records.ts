// Tables with named columns: CSV, a JSON list of objects, or one JSON object a line.
import Papa from 'papaparse';
import { InputError } from './input-error.ts';
import { limitJson, parseJsonText } from './json.ts';
import { limitBytes, limitCount, limitMarks } from './limits.ts';
import { parseDelimited } from './delimited.ts';

const MOST_BYTES = 200e6;
const MOST_RECORDS = 1_000_000;
const MOST_CELLS = 50_000_000;
/** What a spreadsheet would take for a formula, after the apostrophe that `csvRows` puts there. */
const ESCAPED_FORMULA = /^'(?=[=+\-@])/;

const columnName = (heading: string) => heading.trim().toLowerCase().replace(/[ -]/g, '_');

export class Row {
  /** Such as "Row 3", for messages. */
  readonly place: string;
  private readonly columns: Map<string, number>;
  private readonly cells: unknown[];

  constructor(place: string, columns: Map<string, number>, cells: unknown[]) {
    this.place = place;
    this.columns = columns;
    this.cells = cells;
  }

  /** Trimmed; empty where the row lacks it. */
  text(column: string): string {
    const cell = this.cells[this.columns.get(columnName(column)) ?? -1];
    return typeof cell === 'string' || typeof cell === 'number'
      ? String(cell).trim().replace(ESCAPED_FORMULA, '')
      : '';
  }

  /** Nothing for an empty cell, or for the marks that R and pandas write in one. */
  number(column: string): number | undefined {
    const text = this.text(column);
    if (/^(|na|nan|n\/a|#n\/a|null|none)$/i.test(text)) return undefined;
    const plain = text.replace(',', '.').replace('−', '-');
    const value = /^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
    if (Number.isFinite(value)) return value;
    throw new InputError(`${this.place} has "${text.slice(0, 40)}" as ${column}: give a number.`);
  }
}

export interface Records {
  /** In lower case, with underscores for spaces and hyphens. */
  columns: string[];
  has(column: string): boolean;
  rows: Row[];
}

function recordsOf(headings: string[], rows: [place: string, cells: unknown[]][]): Records {
  const names = headings.map(columnName);
  const columns = new Map(names.map((name, i) => [name, i]));
  const repeated = names.find((name, i) => name && columns.get(name) !== i);
  if (repeated) throw new InputError(`There are two columns named ${repeated}.`);
  return {
    columns: names,
    has: (column) => columns.has(columnName(column)),
    rows: rows.map(([place, cells]) => new Row(place, columns, cells)),
  };
}

function fromObjects(items: unknown[]): Records {
  limitCount(items.length, MOST_RECORDS, 'records');
  const objects = items.map((item) => Object(item) as Record<string, unknown>);
  const keys = new Set<string>();
  for (const object of objects) for (const key in object) keys.add(key);
  limitCount(keys.size * objects.length, MOST_CELLS, 'cells');
  const headings = [...keys];
  return recordsOf(
    headings,
    objects.map((object, i) => [`Record ${i + 1}`, headings.map((key) => object[key])]),
  );
}

function parseLines(text: string): unknown[] {
  for (const lineEnd of '\r\n') limitMarks(text, lineEnd, MOST_RECORDS, 'records');
  limitJson(text);
  return text.split(/\r\n?|\n/).flatMap((line, i) => {
    try {
      return line.trim() ? [JSON.parse(line) as unknown] : [];
    } catch {
      throw new InputError(`Line ${i + 1} is not a whole JSON object.`);
    }
  });
}

/** Titles and blank rows may come first: the headings are the first row with one of `landmarks`. */
function fromTable(text: string, landmarks: string[]): Records {
  const table = parseDelimited(text, MOST_RECORDS, MOST_CELLS);
  limitCount(table.length, MOST_RECORDS, 'rows');
  const top = table.findIndex((cells) => cells.some((x) => landmarks.includes(columnName(x))));
  const headings = table[top];
  if (!headings)
    throw new InputError(`It has no column named ${landmarks[0]}, or is not CSV or JSON.`);
  const rows = table.flatMap((cells, i): [string, string[]][] => {
    const filled = cells.findLastIndex((cell) => cell.trim() !== '');
    if (i <= top || filled < 0 || cells.join() === headings.join()) return [];
    if (filled >= headings.length)
      throw new InputError(`Row ${i + 1} has more cells than there are headings.`);
    return [[`Row ${i + 1}`, cells]];
  });
  return recordsOf(headings, rows);
}

export async function readRecords(file: Blob, landmarks: string[]): Promise<Records> {
  limitBytes(file.size, MOST_BYTES, 'a table');
  const text = await file.text();
  if (text.includes('\0'))
    throw new InputError('It is UTF-16, or is not text. Save it as CSV or JSON in UTF-8.');
  if (/^\s*\[\s*[{\]]/.test(text))
    return fromObjects(parseJsonText(text, MOST_RECORDS) as unknown[]);
  return /^\s*\{/.test(text) ? fromObjects(parseLines(text)) : fromTable(text, landmarks);
}

/** Each row ends with a line break. Text that looks like a formula stays text. */
export function csvRows(rows: (string | number | undefined)[][]): string {
  return rows.map((row) => `${Papa.unparse([row], { escapeFormulae: true })}\n`).join('');
}
