// Workbooks and Apple Health exports are both ZIP files; only their entries tell them apart.
import { InputError } from '../input-error.ts';
import { entriesOf, unpackedText, type FileEntry } from './containers/zip.ts';
import { HEAD_BYTES, isAppleHealth } from './formats.ts';
import type { HearingTest } from './hearing-test.ts';

/** An export has two XML files, whose names are in the phone's language. */
const MOST_CANDIDATES = 16;

async function headOf(entry: FileEntry): Promise<string> {
  let head = '';
  for await (const text of unpackedText(entry)) {
    head += text;
    if (head.length >= HEAD_BYTES) break;
  }
  return head;
}

export async function read(file: Blob): Promise<HearingTest[]> {
  const entries = await entriesOf(file);
  if (entries.some(({ filename }) => filename === 'xl/workbook.xml')) {
    const { readWorkbook } = await import('./xlsx.ts');
    return readWorkbook(entries);
  }
  const candidates = entries.filter(({ filename }) => /\.xml$/i.test(filename));
  for (const entry of candidates.slice(0, MOST_CANDIDATES)) {
    if (!isAppleHealth(await headOf(entry))) continue;
    const { readExport } = await import('./apple-health.ts');
    return readExport(unpackedText(entry));
  }
  throw new InputError(
    'The ZIP file is neither an Apple Health export nor an Excel workbook. ' +
      'Unpack it, or save the spreadsheet as .xlsx or CSV.',
  );
}
