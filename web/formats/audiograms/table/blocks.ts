// Splits a sheet into tables, each a row or two of headings and the rows below.
import { limitCount, LIMITS } from '../../limits.ts';
import { isBlank, parseLevel } from './cells.ts';
import { columnsOf, CORNER, isOnlyLevel, type Column } from './columns.ts';
import { earOf, parseLabel, says, type Label } from './label.ts';

export interface Sheet {
  name: string;
  rows: string[][];
  /** Cells were parted by spaces, so an empty one leaves no trace. */
  spaced?: boolean;
}

export interface Block {
  /** Empty for the titles above the first table. */
  columns: Column[];
  rows: { number: number; cells: string[] }[];
}

const isKnown = (label: Label) => label.plain && Boolean(label.says.size || label.hz || label.date);

/** Such as "Date: 2024-05-01" or "Name", "Jo Bloggs". */
export function isDetail(cells: string[]): boolean {
  const filled = cells.filter(Boolean);
  if (filled.length > 2) return false;
  const label = parseLabel(filled[0]?.split(':')[0] ?? '');
  return says(label, 'id', 'name', 'date') && !says(label, 'left', 'right');
}

/** Headings in two rows, such as "Right" merged over "AC" and "BC". */
function stacked(upper: string[], lower: string[], fewest: number): Column[] | undefined {
  if (upper.some(isOnlyLevel) || lower.some(isOnlyLevel) || isDetail(upper)) return undefined;
  const labels = upper.map(parseLabel);
  if (!labels.slice(1).some(isKnown) || lower.filter(Boolean).length < 2) return undefined;
  const numbered = (row: string[]) => row.some((cell) => parseLevel(cell)?.dbHl !== undefined);
  if (numbered(lower) && (numbered(upper) || columnsOf(upper, fewest))) {
    // The lower row is data, unless it holds the frequencies under "Right" and "Left".
    if (numbered(upper) || !columnsOf(lower, 2)) return undefined;
  }

  let group = '';
  const joined = Array.from({ length: Math.max(upper.length, lower.length) }, (_, i) => {
    const [above = '', below = '', label] = [upper[i], lower[i], labels[i]];
    if (!above || !label) return below && `${group} ${below}`.trim();
    const spans = earOf(label) || label.hz || label.date || says(label, 'air', 'bone', 'otherTest');
    group = label.plain && (spans || says(label, 'aided')) ? above : '';
    return label.plain || !below ? `${above} ${below}`.trim() : below;
  });
  const columns = columnsOf(joined, fewest);
  const adds = (cell = '') => isKnown(parseLabel(cell)) && !parseLevel(cell)?.noResponse;
  return columns?.some(({ role }, i) => role === 'level' && adds(lower[i])) ? columns : undefined;
}

/** Pasting can lose the empty cell before the first frequency. */
function restoreCorner({ columns, rows }: Block): void {
  const start = rows.find(({ cells }) => cells.some(parseLevel))?.cells[0] ?? '';
  const labelled = !isBlank(start) && !parseLevel(start) && isKnown(parseLabel(start));
  if (columns[0]?.role === 'level' && columns[0].hz && labelled) columns.unshift(CORNER);
}

export function blocksOf({ rows }: Sheet): Block[] {
  let block: Block = { columns: [], rows: [] };
  const blocks = [block];
  let fewest = 2;
  let examined = 0;
  for (let i = 0; i < rows.length; i++) {
    const cells = rows[i] ?? [];
    if (cells.every(isBlank)) continue;
    if (!cells.some(isOnlyLevel)) examined += cells.length;
    limitCount(examined, LIMITS.headingCells, 'cells in rows without thresholds');
    const twoRows = stacked(cells, rows[i + 1] ?? [], fewest);
    const columns = twoRows ?? columnsOf(cells, fewest);
    if (!columns) {
      block.rows.push({ number: i + 1, cells });
      continue;
    }
    if (twoRows) i++;
    blocks.push((block = { columns, rows: [] }));
    // Under a frequency column, a row with an id and a frequency would pass for two headings.
    fewest = columns.some(({ role }) => role === 'frequency') ? 3 : 2;
  }
  blocks.forEach(restoreCorner);
  return blocks;
}
