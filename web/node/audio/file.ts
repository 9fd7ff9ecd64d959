// Sound files in any of `formats`, told apart by content. A file cut short gives the audio it has.
import { open } from 'node:fs/promises';
import audioType, { skipId3 } from 'audio-type';
import { type Audio, frameCount } from '../../runtime/audio.ts';
import { type Recording, recordingOf } from '../../runtime/recording.ts';
import { gathered, streamOf } from '../../runtime/sound-stream.ts';
import { refusal, regularFile } from '../files.ts';
import { replaceFile } from '../replace-file.ts';
import { type Bytes, bytesFrom, bytesOfFile } from './bytes.ts';
import { type Format, formats, type LengthCheck } from './formats.ts';
import { writeSamples } from './wav-output.ts';

/** Past this, the sizes in a WAV header have wrapped round. */
const maxFileBytes = 2 ** 32;
/** In memory, over all channels: 2 GB as floats, or 86 minutes of stereo at 48 kHz. */
const maxSamples = 500e6;
/** Below this, decoding a file once is quicker than decoding it for each measure. */
const leastStreamedBytes = 8e6;
const mostLeadingTags = 16;

function withoutLeadingTags(bytes: Bytes): Bytes {
  let start = 0;
  for (let count = 0; count < mostLeadingTags; count++) {
    const tag = skipId3(bytes.read(start, 10));
    if (tag === 0) break;
    // Some taggers leave more padding than the tag's size declares.
    start += tag + Math.max(0, bytes.read(start + tag, 2 ** 20).findIndex(Boolean));
  }
  return bytesFrom(bytes, start);
}

function formatOf(bytes: Bytes): Format {
  // Copied, because `audioType` looks at the start of the underlying buffer, not of the view.
  const type = audioType(new Uint8Array(bytes.read(0, 4096)));
  const format = formats.find((row) => row.type === type);
  if (format) return format;
  const reason = type ? `the ${type} format is not supported` : 'it is not audio in a known format';
  throw new Error(`${reason} (use ${formats.map(({ name }) => name).join(', ')})`);
}

export interface AudioFile {
  path: string;
  format: Format;
  bytes: Bytes;
}

/** The file can be read until `use` has finished. */
export async function withAudioFile<Result>(
  path: string,
  use: (file: AudioFile) => Promise<Result>,
): Promise<Result> {
  const reading = <T>(step: () => T | Promise<T>) =>
    Promise.resolve()
      .then(step)
      .catch((error: unknown) => {
        throw refusal(`read ${path}`, error);
      });
  const { size } = await reading(() => regularFile(path));
  const handle = await reading(() => open(path));
  try {
    const file = await reading(() => {
      if (size === 0) throw new Error('it is empty');
      if (size > maxFileBytes) throw new Error('it is over the limit of 4 GB');
      const bytes = withoutLeadingTags(bytesOfFile(handle.fd, size));
      return { path, format: formatOf(bytes), bytes };
    });
    return await use(file);
  } finally {
    await handle.close();
  }
}

/** Decodes from the start. A stated length cannot be trusted, so the real one is checked too. */
export async function* piecesOf(
  { path, format, bytes }: AudioFile,
  checkLength: LengthCheck,
): AsyncGenerator<Audio> {
  const { decode } = await format.load();
  let frames = 0;
  try {
    for await (const piece of decode(bytes, checkLength)) {
      checkLength((frames += frameCount(piece)), piece.channels.length);
      yield piece;
    }
  } catch (error) {
    throw refusal(`read ${path} as ${format.name}`, error);
  }
}

function checkFitsMemory(frames: number, channelCount: number): void {
  if (frames * channelCount > maxSamples)
    throw new Error(`it is too long (the limit is ${maxSamples / 1e6} million samples)`);
}

async function wholeOf(file: AudioFile): Promise<Audio> {
  const pieces = await Array.fromAsync(piecesOf(file, checkFitsMemory));
  return gathered({
    ...streamOf(pieces[0]!),
    frames: pieces.reduce((sum, piece) => sum + frameCount(piece), 0),
    pieces: () => pieces.map(({ channels }) => channels),
  });
}

export function readAudio(path: string): Promise<Audio> {
  return withAudioFile(path, wholeOf);
}

/** A long WAV file stays on disk until its samples are asked for. Any other is read whole. */
export async function recordingIn(file: AudioFile): Promise<Recording> {
  const { path, format, bytes } = file;
  if (format.type !== 'wav' || bytes.length < leastStreamedBytes)
    return recordingOf(await wholeOf(file));
  const wav = await import('./wav.ts');
  try {
    return wav.open(bytes);
  } catch (error) {
    throw refusal(`read ${path} as ${format.name}`, error);
  }
}

/** Writes 32-bit float WAV. `path` gets the whole file or is left as it was. */
export function writeWav(path: string, audio: Audio): Promise<void> {
  return replaceFile(path, (file) => writeSamples(file, streamOf(audio)));
}
