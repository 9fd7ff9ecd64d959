import { InputError } from './input-error.ts';

/** Years of Apple Watch data come to a few gigabytes of XML, which ZIP packs about 20 to 1. */
export const LIMITS = {
  fileBytes: 4e9,
  unpackedBytes: 16e9,
  packingRatio: 200,
  zipEntries: 100_000,
  clinicXmlBytes: 200e6,
  textBytes: 20e6,
  unpackedWorkbookBytes: 50e6,
  workbookParts: 2_000,
  nesting: 64,
  jsonContainers: 10_000_000,
  jsonValues: 50_000_000,
  elementsInRecord: 200_000,
  rows: 200_000,
  columns: 2_000,
  markColumns: 100,
  cells: 5_000_000,
  /** In rows with no level, which are slow because each could be headings. */
  headingCells: 500_000,
  audiograms: 100_000,
  thresholds: 1_000_000,
};

export function limitCount(count: number, most: number, things: string): void {
  if (count <= most) return;
  throw new InputError(`The file is over the limit of ${most.toLocaleString('en')} ${things}.`);
}

/** Before a text is split at a mark, which could fill the memory. */
export function limitMarks(text: string, mark: string, most: number, things: string): void {
  for (let at = text.indexOf(mark), count = 1; at >= 0; at = text.indexOf(mark, at + 1))
    limitCount(count++, most, things);
}

export function limitBytes(bytes: number, most: number, what: string): void {
  if (bytes <= most) return;
  const size = most >= 1e9 ? `${most / 1e9} GB` : `${most / 1e6} MB`;
  throw new InputError(`The file is over the limit of ${size} for ${what}.`);
}
