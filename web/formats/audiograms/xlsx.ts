import readXlsxFile from 'read-excel-file/universal';
import { InputError } from '../input-error.ts';
import { elements } from './containers/xml.ts';
import { uncompressed, unpackedText, type FileEntry } from './containers/zip.ts';
import type { HearingTest } from './hearing-test.ts';
import { limitBytes, limitCount, LIMITS } from '../limits.ts';
import { readSheets } from './sheets.ts';

const columnNumber = (address: string) =>
  [...address.replace(/\d+$/, '')].reduce((n, letter) => 26 * n + parseInt(letter, 36) - 9, 0);

/** The library fills each sheet out to a rectangle, so one far cell could take all memory. */
async function limitExtent(parts: FileEntry[]): Promise<void> {
  let cells = 0;
  for (const part of parts) {
    let [height, width, last] = [0, 0, 0];
    for await (const row of elements(unpackedText(part), 'row')) {
      last = Math.max(last + 1, Number(row.attributes.r) || 0);
      for (const { attributes, children } of row.children) {
        if (children.length === 0) continue;
        height = Math.max(height, last, Number(/\d+$/.exec(attributes.r ?? '')));
        width = Math.max(width, columnNumber(attributes.r ?? ''));
      }
    }
    cells += Math.max(last, height * width);
    limitCount(cells, LIMITS.cells, 'cells');
  }
}

const cellText = (value: unknown) =>
  value instanceof Date
    ? (value.toJSON()?.slice(0, 10) ?? '')
    : String((value as string | number | boolean | null) ?? '');

export async function readWorkbook(entries: FileEntry[]): Promise<HearingTest[]> {
  const parts = entries.filter(({ filename }) => /\.xml(\.rels)?$/.test(filename));
  const bytes = parts.reduce((sum, part) => sum + part.uncompressedSize, 0);
  limitBytes(bytes, LIMITS.unpackedWorkbookBytes, 'an unpacked workbook');
  limitCount(parts.length, LIMITS.workbookParts, 'parts in a workbook');
  await limitExtent(parts);

  // To inflate a large sheet the library would start a Worker from a blob, which a page may forbid.
  const sheets = await uncompressed(parts)
    .then((stored) => readXlsxFile(stored))
    .catch((cause: Error) => {
      throw new InputError(`The workbook is damaged (${cause.message}).`, { cause });
    });
  return readSheets(
    sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(cellText)) })),
  );
}
