// This entry point inflates with the platform's DecompressionStream, and bundles no codec.
import {
  BlobReader,
  BlobWriter,
  ZipReader,
  ZipWriter,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { InputError } from '../../input-error.ts';
import { limitBytes, limitCount, LIMITS } from '../../limits.ts';
import { textOf } from './text.ts';

export type { FileEntry };

function refusal(cause: unknown): InputError {
  if (cause instanceof InputError) return cause;
  const reason = cause instanceof Error && cause.message ? ` (${cause.message})` : '';
  return new InputError(`The ZIP file is damaged or cut short${reason}.`, { cause });
}

export async function entriesOf(file: Blob): Promise<FileEntry[]> {
  const zip = new ZipReader(new BlobReader(file), { useWebWorkers: false });
  const entries: FileEntry[] = [];
  let count = 0;
  try {
    for await (const entry of zip.getEntriesGenerator()) {
      limitCount(++count, LIMITS.zipEntries, 'files in a ZIP');
      if (!entry.directory) entries.push(entry);
    }
  } catch (error) {
    throw refusal(error);
  }
  return entries;
}

/** zip.js stops an entry that outgrows its declared size, so that size can be trusted. */
export async function* unpackedText(entry: FileEntry): AsyncGenerator<string> {
  if (entry.encrypted) throw new InputError('The ZIP file has a password; unpack it first.');
  limitBytes(entry.uncompressedSize, LIMITS.unpackedBytes, 'unpacked data');
  if (entry.uncompressedSize > LIMITS.textBytes) {
    const ratio = entry.uncompressedSize / entry.compressedSize;
    limitCount(ratio, LIMITS.packingRatio, 'unpacked bytes for each packed byte');
  }

  let fail: (reason: unknown) => void;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) => void (fail = (reason) => controller.error(reason)),
  });
  // A fault in the entry's header comes before zip.js takes the stream, and would leave it open.
  entry.getData(writable, { checkSignature: true }).catch((error: unknown) => fail(error));
  try {
    yield* textOf(readable);
  } catch (error) {
    throw refusal(error);
  }
}

/** A ZIP of the same text entries, with no compression. */
export async function uncompressed(entries: FileEntry[]): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter(), { level: 0, useWebWorkers: false });
  for (const entry of entries) {
    const pieces: string[] = [];
    for await (const text of unpackedText(entry)) pieces.push(text);
    await zip.add(entry.filename, new BlobReader(new Blob(pieces)));
  }
  return zip.close();
}
