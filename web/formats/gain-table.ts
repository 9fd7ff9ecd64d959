// Gain tables, as an audiologist copies them from fitting software: frequencies one way, and ears
// and speech levels the other. docs/hearing-aid.md has examples.
import { InputError } from './input-error.ts';
import { parseFrequency } from './audiograms/table/cells.ts';
import { earOf, parseLabel } from './audiograms/table/label.ts';
import { parseDelimited } from './delimited.ts';
import { type EarFitting, type Fitting, LEAST_GAIN_DB, MOST_GAIN_DB, SPEEDS } from './fitting.ts';

const MOST_CELLS_A_SIDE = 200;
const NAMED_LEVELS: [RegExp, number][] = [
  [/\b(soft|quiet)/i, 50],
  [/\b(medium|moderate|average|normal|conversation)/i, 65],
  [/\bloud/i, 80],
];
const OTHER_QUANTITY = /\b(mpo|ospl|sspl|ucl|ratio|cr|ct|tk|threshold|output)/i;
const DEFAULT_THRESHOLD_DB_SPL = 45;

type Grid = string[][];
interface Point {
  ear: 'left' | 'right';
  dbSpl: number;
  hz: number;
  gainDb: number;
}

function transposed(grid: Grid): Grid {
  const width = Math.max(...grid.map((row) => row.length));
  return Array.from({ length: width }, (_, column) => grid.map((row) => row[column] ?? ''));
}

function numberIn(cell: string): number | undefined {
  const digits = /^([+-]?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)\s*(db)?$/i.exec(
    cell.replace(/[−–]/, '-'),
  )?.[1];
  return digits === undefined ? undefined : Number(digits.replace(',', '.'));
}

/**
 * Bare small numbers are gains, so kilohertz need their unit, in the cell or in a heading. "1,000"
 * could be a gain too, so it needs plain frequencies beside it.
 */
function frequenciesIn(row: string[]): (number | undefined)[] {
  const kilohertz = row.some((cell) => /khz/i.test(cell));
  const grouped = row.filter((cell) => (numberIn(cell) ?? 0) >= 125).length >= 2;
  return row.map((cell) =>
    kilohertz || (numberIn(cell) ?? Infinity) >= 125 || (grouped && /^\d+[.,]\d{3}$/.test(cell))
      ? parseFrequency(cell)
      : undefined,
  );
}

function earsIn(labels: string[]): Point['ear'][] | undefined {
  if (labels.some((label) => /\b(both|binaural)\b/i.test(label))) return ['left', 'right'];
  const ear = labels.map((label) => earOf(parseLabel(label))).find(Boolean);
  return ear && [ear];
}

function levelIn(labels: string[]): number | undefined {
  const text = labels.join(' ').replaceAll('_', ' ');
  const stated = /(?<![\d.,])([4-9]\d)(?![\d])/.exec(text)?.[1];
  return stated ? Number(stated) : NAMED_LEVELS.find(([name]) => name.test(text))?.[1];
}

/** The frequencies run along row `axis`. */
function pointsOf(grid: Grid, axis: number): Point[] {
  const frequencies = frequenciesIn(grid[axis] ?? []);
  const labelsOf = (row: string[]) => row.filter((cell, i) => cell && frequencies[i] === undefined);
  const cellsOf = (row: string[]) => row.filter((cell, i) => cell && frequencies[i] !== undefined);
  const isHeading = (row: string[]) => frequenciesIn(row).join() === frequencies.join();
  // Under the name of a speech level, figures are gains even where none of them can be read.
  const namesLevel = (row: string[]) =>
    levelIn(labelsOf(row).filter((label) => numberIn(label) === undefined)) !== undefined;
  const isGains = (row: string[], i: number) =>
    !isHeading(row) &&
    cellsOf(row).some((cell) =>
      namesLevel(row) ? /\d/.test(cell) : i > axis && numberIn(cell) !== undefined,
    );
  const lostColumn = (row: string[]) =>
    row.findIndex(
      (cell, i) =>
        frequencies[i] === undefined &&
        (frequencies[i - 1] ?? frequencies[i + 1]) !== undefined &&
        numberIn(cell) !== undefined &&
        levelIn([cell]) === undefined &&
        !/^\D*(\p{L}{4}|\bid\b)\D*$/iu.test(grid[axis]?.[i] ?? ''),
    );
  // A row of ears' names labels the columns; an ear named once holds for the cells after it.
  const earRow = grid.find(
    (row, i) =>
      i !== axis && !isGains(row, i) && cellsOf(row).filter((cell) => earsIn([cell])).length > 1,
  );
  let rowEars: Point['ear'][] | undefined;

  return grid.flatMap((row, index) => {
    const labels = labelsOf(row);
    rowEars = earsIn(isGains(row, index) ? labels : row) ?? rowEars;
    if (!isGains(row, index) || labels.some((label) => OTHER_QUANTITY.test(label))) return [];
    const lost = lostColumn(row);
    if (lost >= 0)
      throw new InputError(
        `The gain ${row[lost]} has no frequency: its heading is "${grid[axis]?.[lost] ?? ''}".`,
      );
    const dbSpl = levelIn(labels) ?? 65;
    return frequencies.flatMap((hz, column) => {
      if (hz === undefined) return [];
      const ears = earRow
        ? earsIn(
            earRow
              .slice(0, column + 1)
              .reverse()
              .filter(Boolean)
              .slice(0, 1),
          )
        : rowEars;
      if (!ears)
        throw new InputError(
          'The table does not say which ear the gains are for: label them Left, Right or Both.',
        );
      const cell = row[column] ?? '';
      const gainDb = numberIn(cell);
      const place = `The ${ears.join(' and ')} gain at ${hz} Hz for speech at ${dbSpl} dB SPL`;
      if (gainDb === undefined)
        throw new InputError(`${place} is ${cell ? `"${cell}", not a number` : 'missing'}.`);
      if (gainDb < LEAST_GAIN_DB || gainDb > MOST_GAIN_DB) {
        throw new InputError(
          `${place} is ${gainDb} dB. Insertion gains run from ${LEAST_GAIN_DB} to ${MOST_GAIN_DB} dB; are these output levels?`,
        );
      }
      return ears.map((ear) => ({ ear, dbSpl, hz, gainDb }));
    });
  });
}

function earFitting(all: Point[], ear: Point['ear']): EarFitting {
  const points = all.filter((point) => point.ear === ear);
  if (points.length === 0) throw new InputError(`The table has no gains for the ${ear} ear.`);
  const distinct = (key: 'hz' | 'dbSpl') =>
    [...new Set(points.map((point) => point[key]))].sort((a, b) => a - b);
  const [frequenciesHz, levels] = [distinct('hz'), distinct('dbSpl')];
  const stated = (dbSpl: number, hz: number): number => {
    const found = new Set(
      points.filter((p) => p.dbSpl === dbSpl && p.hz === hz).map((p) => p.gainDb),
    );
    const [gainDb] = found;
    if (gainDb !== undefined && found.size === 1) return gainDb;
    throw new InputError(
      `The ${ear} ear has ${found.size} gains at ${hz} Hz for speech at ${dbSpl} dB SPL; it needs one.`,
    );
  };
  // Other speech levels than ours are joined by straight lines.
  const gainsAt = (dbSpl: number): number[] => {
    const above = Math.max(
      1,
      levels.findIndex((level, i) => level >= dbSpl || i === levels.length - 1),
    );
    const [low = 65, high = low] = levels.slice(above - 1, above + 1);
    const share = high === low ? 0 : (dbSpl - low) / (high - low);
    return frequenciesHz.map(
      (hz) => Math.round(100 * (stated(low, hz) * (1 - share) + stated(high, hz) * share)) / 100,
    );
  };
  const linear = { frequenciesHz, gainsDb: gainsAt(65) };
  const [softGainsDb, loudGainsDb] = [gainsAt(50), gainsAt(80)];
  if ([softGainsDb, loudGainsDb].every((gains) => gains.join() === linear.gainsDb.join()))
    return linear;
  const thresholdsDbSpl = frequenciesHz.map(() => DEFAULT_THRESHOLD_DB_SPL);
  return { ...linear, compression: { softGainsDb, loudGainsDb, thresholdsDbSpl, ...SPEEDS.fast } };
}

export function parseGainTable(text: string): Fitting {
  const rows = parseDelimited(
    text.normalize('NFKC'),
    MOST_CELLS_A_SIDE,
    MOST_CELLS_A_SIDE ** 2,
  ).map((row) => row.map((cell) => cell.trim()));
  if (rows.length > MOST_CELLS_A_SIDE || rows.some((row) => row.length > MOST_CELLS_A_SIDE)) {
    throw new InputError(`A gain table may have at most ${MOST_CELLS_A_SIDE} rows and columns.`);
  }
  for (const grid of [rows, transposed(rows)]) {
    const axis = grid.findIndex((row) => new Set(frequenciesIn(row).filter(Boolean)).size >= 3);
    if (axis < 0) continue;
    const points = pointsOf(grid, axis);
    return { left: earFitting(points, 'left'), right: earFitting(points, 'right') };
  }
  throw new InputError(
    'No gain table was found: it needs a row or a column of at least three frequencies.',
  );
}

export function gainRows(ear: EarFitting): [dbSpl: number, gainsDb: number[]][] {
  const { gainsDb, compression } = ear;
  return [
    [50, compression?.softGainsDb ?? gainsDb],
    [65, gainsDb],
    [80, compression?.loudGainsDb ?? gainsDb],
  ];
}

/** CSV with the gains alone; the JSON format has the rest. */
export function formatGainTable(fitting: Fitting): string {
  const lines = (['right', 'left'] as const).flatMap((side) => {
    const rows = gainRows(fitting[side]);
    return fitting[side].frequenciesHz.map((hz, i) =>
      [side, hz, ...rows.map(([, gains]) => gains[i]?.toFixed(1))].join(),
    );
  });
  return [
    'Ear,Frequency (Hz),Gain at 50 dB SPL,Gain at 65 dB SPL,Gain at 80 dB SPL',
    ...lines,
    '',
  ].join('\n');
}
