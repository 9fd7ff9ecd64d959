// Runs in the page, in a Worker and in Node.
import { InputError } from '../input-error.ts';
import { choices, type FoundAudiogram } from './choices.ts';
import { formats, HEAD_BYTES } from './formats.ts';
import { limitBytes, LIMITS } from '../limits.ts';

export type { FoundAudiogram };

/** At least one audiogram, newest first, from any of `formats`; or an InputError. */
export async function readAudiograms(file: Blob): Promise<FoundAudiogram[]> {
  limitBytes(file.size, LIMITS.fileBytes, 'any audiogram file');
  const head = await file.slice(0, HEAD_BYTES).text();
  if (!head.trim()) throw new InputError('There is nothing to read: the file or text is empty.');

  const format = formats.find((row) => row.recognises(head));
  if (!format) {
    const names = formats.map(({ name }) => name).join('; ');
    throw new InputError(`The file is not in a format that Earshot reads: ${names}.`);
  }
  limitBytes(file.size, format.mostBytes, format.name);
  const { read } = await format.load();
  return choices(await read(file));
}
