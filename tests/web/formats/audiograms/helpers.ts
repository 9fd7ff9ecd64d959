import assert from 'node:assert/strict';
import { BlobWriter, TextReader, ZipWriter } from '@zip.js/zip.js';
import { readAudiograms } from '../../../../web/formats/audiograms/read.ts';
import { InputError } from '../../../../web/formats/input-error.ts';

type Input = string | Blob;

export const all = (input: Input) => readAudiograms(new Blob([input]));

export async function only(input: Input) {
  const [first, ...others] = await all(input);
  assert.ok(first);
  assert.deepEqual(others, []);
  return first;
}

export const labels = async (input: Input) => (await all(input)).map(({ label }) => label);

export const refuses = (input: Input, message: RegExp) =>
  assert.rejects(all(input), (error) => {
    assert.ok(error instanceof InputError, String(error));
    assert.match(error.message, message);
    return true;
  });

/** The listener of most fixtures. */
export const LISTENER = {
  right: { frequenciesHz: [500, 1000, 4000], levelsDbHl: [5, 20, 40] },
  left: { frequenciesHz: [500, 1000, 4000], levelsDbHl: [30, 55, 75] },
};

/** The same, with no response at the left ear's last frequency. */
export const UNHEARD = { ...LISTENER, left: { ...LISTENER.left, noResponseHz: [4000] } };

export async function zip(files: Record<string, string>, password?: string): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter(), { useWebWorkers: false, password });
  for (const [name, text] of Object.entries(files)) await writer.add(name, new TextReader(text));
  return writer.close();
}
