// Fetches and decodes sounds for the workers. Only the page's own thread has the browser's decoders.
import { transfer } from 'comlink';
import { fetchAsset } from './assets.ts';
import { fromOneMicrophone } from './audio.ts';
import { InputError } from '../formats/input-error.ts';
import { Recent } from './recent.ts';
import type { Decode } from './stage.ts';

const MOST_FILE_MB = 200;
const MOST_FILE_MINUTES = 10;
const LEAST_FILE_SECONDS = 0.05;

const UNREADABLE =
  'is not a sound that this browser can read, or it is damaged. Try WAV, MP3 or FLAC.';

/** Reads only the header, so that a long file is refused before it fills the memory. */
function statedSeconds(file: Blob): Promise<number> {
  const element = new Audio(URL.createObjectURL(file));
  element.preload = 'metadata';
  return new Promise<number>((resolve) => {
    element.onloadedmetadata = element.onerror = () =>
      resolve(Number.isFinite(element.duration) ? element.duration : 0);
    // iOS loads no metadata until the element is played.
    setTimeout(() => resolve(0), 2000);
  }).finally(() => URL.revokeObjectURL(element.src));
}

function limitLength(name: string, seconds: number): void {
  if (seconds > 60 * MOST_FILE_MINUTES)
    throw new InputError(`${name} is over the limit of ${MOST_FILE_MINUTES} minutes.`);
}

/** Empties `bytes`. */
export async function decodeSound(bytes: ArrayBuffer, name: string, rateHz: number) {
  const sound = await new OfflineAudioContext(1, 1, rateHz).decodeAudioData(bytes).catch(() => {
    throw new InputError(`${name} ${UNREADABLE}`);
  });
  // Not every file states its length.
  limitLength(name, sound.duration);
  if (sound.duration < LEAST_FILE_SECONDS)
    throw new InputError(`${name} has almost no sound in it.`);
  return Array.from({ length: sound.numberOfChannels }, (_, c) => sound.getChannelData(c).slice());
}

export class SoundLibrary {
  private readonly shipped = new Recent<ArrayBuffer>(32);
  private readonly files = new Map<string, File>();
  private filesAdded = 0;
  /** The files, among those decoded so far, that come from one microphone. */
  readonly mono = new Set<string>();

  /** Returns the name under which `decode` gives it. */
  async addFile(file: File): Promise<string> {
    if (file.size === 0) throw new InputError(`${file.name} is empty.`);
    if (file.size > MOST_FILE_MB * 1e6)
      throw new InputError(`${file.name} is over the limit of ${MOST_FILE_MB} MB.`);
    limitLength(file.name, await statedSeconds(file));
    const id = `file-${++this.filesAdded}`;
    this.files.set(id, file);
    return id;
  }

  readonly decode: Decode = async (name, rateHz) => {
    const file = this.files.get(name);
    const bytes = file
      ? await file.arrayBuffer()
      : (await this.shipped.get(name, () => fetchAsset(`sounds/${name}.mp3`))).slice(0);
    const channels = await decodeSound(bytes, file?.name ?? name, rateHz);
    if (file && fromOneMicrophone(channels)) this.mono.add(name);
    return transfer(
      channels,
      channels.map(({ buffer }) => buffer),
    );
  };
}
