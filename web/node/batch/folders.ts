// A folder of sounds to score, and one of their references.
import { readdir } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import { referenceNames } from '../clarity.ts';
import { refusal } from '../files.ts';
import { type Entry, withoutExtension } from './jobs.ts';

const SOUND = /\.(wav|flac|mp3|ogg|oga|opus)$/i;
const HIDDEN = /(^|\/)\./;

/** Each sound's name and path, in an order that is the same on every machine. */
async function soundsIn(folder: string): Promise<[string, string][]> {
  const paths = await readdir(folder, { recursive: true }).catch((error: unknown) => {
    throw refusal(`read the folder ${folder}`, error);
  });
  return paths
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => SOUND.test(path) && !HIDDEN.test(path))
    .sort()
    .map((path) => [withoutExtension(path), join(folder, path)]);
}

/** A reference has the sound's own path, or its name, or the name that Clarity would give it. */
export async function readFolders(folder: string, referenceFolder?: string): Promise<Entry[]> {
  const references = new Map(referenceFolder ? await soundsIn(referenceFolder) : []);
  return (await soundsIn(folder)).map(([signal, file]) => {
    const place = signal.slice(0, signal.length - basename(signal).length);
    const reference = [basename(signal), ...referenceNames(basename(signal))]
      .flatMap((name) => [place + name, name])
      .map((name) => references.get(name))
      .find(Boolean);
    const lost = referenceFolder && !reference;
    return {
      signal,
      file,
      reference,
      ...(lost && { fault: `${referenceFolder} has no reference for it.` }),
    };
  });
}
