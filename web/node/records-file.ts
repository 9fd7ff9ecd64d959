import { readRecords, type Records } from '../formats/records.ts';
import { readNamedFile } from './files.ts';

/** Reads a table and interprets it. A fault in either names the file. */
export function fromRecordsFile<Result>(
  path: string,
  landmarks: string[],
  interpret: (records: Records) => Result,
): Promise<Result> {
  return readNamedFile(path, async (file) => interpret(await readRecords(file, landmarks)));
}
