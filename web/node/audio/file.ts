import { readSync } from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import audioType, { skipId3 } from 'audio-type';
import type { Audio } from '../../runtime/audio.ts';
import { type Recording, recordingOf } from '../../runtime/recording.ts';
import { refusal, regularFile, writeWhole } from '../files.ts';
import { formats } from './formats.ts';

const maxFileBytes = 2e9;
/** Below this, decoding a file once is quicker than decoding it for each measure. */
const leastStreamedBytes = 8e6;

async function identify(path: string) {
  const { size } = await regularFile(path);
  if (size === 0) throw new Error('it is empty');
  if (size > maxFileBytes) throw new Error(`it is over the limit of ${maxFileBytes / 1e9} GB`);

  let bytes: Buffer = await readFile(path);
  while (skipId3(bytes) > 0) {
    // Some taggers leave more padding than the tag's size declares.
    let start = skipId3(bytes);
    while (bytes[start] === 0) start++;
    bytes = bytes.subarray(start);
  }
  // Copied, because `audioType` looks at the start of the underlying buffer, not of the view.
  const type = audioType(new Uint8Array(bytes.subarray(0, 4096)));
  const format = formats.find((row) => row.type === type);
  if (format) return { format, bytes };
  const reason = type ? `the ${type} format is not supported` : 'it is not audio in a known format';
  throw new Error(`${reason} (use ${formats.map(({ name }) => name).join(', ')})`);
}

/** Reads any of `formats`, told apart by content. A file cut short gives the audio it has. */
export async function readAudio(path: string): Promise<Audio> {
  const { format, bytes } = await identify(path).catch((error: unknown) => {
    throw refusal(`read ${path}`, error);
  });
  const { decode } = await format.load();
  try {
    return await decode(bytes);
  } catch (error) {
    throw refusal(`read ${path} as ${format.name}`, error);
  }
}

export interface OpenRecording extends Recording {
  close(): Promise<void>;
}

async function openLongWav(path: string): Promise<OpenRecording | undefined> {
  const { size } = await regularFile(path);
  if (size < leastStreamedBytes || size > maxFileBytes) return undefined;
  const file = await open(path);
  let buffer = Buffer.alloc(0);
  const read = (start: number, count: number) => {
    if (buffer.length < count) buffer = Buffer.alloc(count);
    return buffer.subarray(0, readSync(file.fd, buffer, 0, count, start));
  };
  let sound: Recording | undefined;
  try {
    if (audioType(new Uint8Array(read(0, 4096))) === 'wav')
      sound = (await import('./wav.ts')).open({ length: size, read });
  } finally {
    if (!sound) await file.close();
  }
  return sound && { ...sound, close: () => file.close() };
}

/** As `readAudio`, but a long WAV file stays on disk until its samples are asked for. */
export async function openAudio(path: string): Promise<OpenRecording> {
  const streamed = await openLongWav(path).catch((error: unknown) => {
    throw refusal(`read ${path}`, error);
  });
  return streamed ?? { ...recordingOf(await readAudio(path)), close: () => Promise.resolve() };
}

/** Writes 32-bit float WAV. `path` gets the whole file or is left as it was. */
export async function writeWav(path: string, audio: Audio): Promise<void> {
  const { encode } = await import('./wav.ts');
  await writeWhole(path, encode(audio));
}
