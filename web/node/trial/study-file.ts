// A study as it lies on the disk: its file, checked, and the researcher's sounds beside it.
import { hash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import {
  type Completion,
  completionOf,
  NOT_VALID,
  type PublishedStudy,
  readStudy,
} from '../../formats/trial/study.ts';
import { channelAt, frameCount } from '../../runtime/audio.ts';
import type { Core } from '../../runtime/core.ts';
import { InputError } from '../../formats/input-error.ts';
import { checkStudy } from '../../trial/procedure/check.ts';
import { soundsOf } from '../../trial/sound/inventory.ts';
import { OWN, ownSound } from '../../trial/sound/material.ts';
import { readAudio } from '../audio/file.ts';
import { readNamedFile } from '../files.ts';
import { digestOf, type GoesBy, namesOf } from './digest.ts';

const MOST_SOUND = { megabytes: 20, seconds: 60 };
const LEAST_SOUND_SECONDS = 0.1;
/** Every participant downloads them all before starting. */
const MOST_MEGABYTES = 100;

export interface LoadedStudy {
  published: PublishedStudy;
  goesBy: GoesBy;
  completion: Completion;
  /** The researcher's sounds, by their address. */
  own: Map<string, Buffer>;
  folder: string;
}

function fieldOf(sound: string, value: unknown, path: string[] = []): string | undefined {
  if (typeof value === 'string') return ownSound(value) === sound ? path.join('.') : undefined;
  return Object.entries(value ?? {})
    .map(([key, inner]) => fieldOf(sound, inner, [...path, key]))
    .find(Boolean);
}

function isWavOf64Bits(bytes: Buffer): boolean {
  const bitsInFormatChunk = 22;
  return (
    bytes.toString('latin1', 0, 4) === 'RIFF' &&
    bytes[bytes.indexOf('fmt ') + bitsInFormatChunk] === 64
  );
}

async function checkedSound(core: Core, path: string): Promise<Buffer> {
  const { size = 0 } = (await stat(path).catch(() => undefined)) ?? {};
  if (size > MOST_SOUND.megabytes * 1e6)
    throw new InputError(`${path} is over the limit of ${MOST_SOUND.megabytes} MB.`);
  const audio = await readAudio(path);
  const bytes = await readFile(path);
  if (bytes.toString('latin1', 0, 4) === 'OggS')
    throw new InputError(`${path} is Ogg, which some browsers cannot play. Use WAV, FLAC or MP3.`);
  if (isWavOf64Bits(bytes))
    throw new InputError(
      `${path} has 64-bit samples, which browsers cannot play. Use 32 or fewer.`,
    );
  const seconds = frameCount(audio) / audio.rateHz;
  if (seconds < LEAST_SOUND_SECONDS || seconds > MOST_SOUND.seconds)
    throw new InputError(
      `${path} must last from ${LEAST_SOUND_SECONDS} to ${MOST_SOUND.seconds} s.`,
    );
  if (core.utterance(channelAt(audio.channels, 0), audio.rateHz).length === 0)
    throw new InputError(`${path} is silent in its first channel.`);
  return bytes;
}

export function loadStudy(core: Core, path: string): Promise<LoadedStudy> {
  return readNamedFile(path, async (blob) => {
    const file = await readStudy(blob);
    checkStudy(core, file);
    const study = { ...file, $schema: undefined, completion: undefined };
    const folder = dirname(path);
    const sounds: Record<string, string> = {};
    const own = new Map<string, Buffer>();
    let total = 0;
    for (const name of soundsOf(core, study)) {
      sounds[name] = `sounds/${name}.mp3`;
      if (!name.startsWith(OWN)) continue;
      const bytes = await checkedSound(core, join(folder, name.slice(OWN.length))).catch(
        (cause: Error) => {
          throw new InputError(`${NOT_VALID}: ${fieldOf(name, file)}: ${cause.message}`, { cause });
        },
      );
      if ((total += bytes.length) > MOST_MEGABYTES * 1e6)
        throw new InputError(`The study's sounds are over the limit of ${MOST_MEGABYTES} MB.`);
      sounds[name] = `own/${hash('sha256', bytes)}.sound`;
      own.set(sounds[name], bytes);
    }
    const published = { study, sounds, digest: digestOf({ study, sounds }) };
    return { published, goesBy: namesOf(published), completion: completionOf(file), own, folder };
  });
}
