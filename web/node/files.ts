// Reading and writing files, with faults that name the file and the cause.
import { openAsBlob, rmSync } from 'node:fs';
import {
  access,
  constants,
  type FileHandle,
  open,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { onExit } from 'signal-exit';
import { limitBytes, LIMITS } from '../formats/audiograms/limits.ts';
import { InputError } from '../runtime/input-error.ts';

export function refusal(action: string, cause: unknown): InputError {
  const { errno, message } = cause as NodeJS.ErrnoException;
  const reason = getSystemErrorMap().get(errno ?? 0)?.[1] ?? message ?? 'it is damaged';
  return new InputError(`Cannot ${action}: ${reason}`, { cause });
}

export async function regularFile(path: string) {
  const stats = await stat(path);
  if (stats.isDirectory()) throw new Error('it is a directory');
  if (!stats.isFile()) throw new Error('it is not a regular file');
  return stats;
}

/** Puts the file's name before any fault that `read` finds in it. */
export async function readNamedFile<Result>(
  path: string,
  read: (file: Blob) => Promise<Result>,
): Promise<Result> {
  const { size } = await regularFile(path).catch((error: unknown) => {
    throw refusal(`read ${path}`, error);
  });
  try {
    // Node 20's Blob misreports sizes over 4 GiB.
    limitBytes(size, LIMITS.fileBytes, 'any file');
    return await read(await openAsBlob(path));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

/**
 * Renaming would replace a link, a device or a read-only file, and could show a private file to
 * others, so they are looked for first.
 */
async function writableTarget(path: string): Promise<{ target: string; mode?: number }> {
  try {
    const { mode } = await regularFile(path);
    await access(path, constants.W_OK);
    return { target: await realpath(path), mode };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return { target: path };
    throw error;
  }
}

/**
 * `write` fills a new file, which then takes the place of `path`. So `path` gets all of it or is
 * left as it was, even by Ctrl-C, and can be read meanwhile.
 */
export async function replaceFile<Result>(
  path: string,
  write: (file: FileHandle) => Promise<Result>,
): Promise<Result> {
  let temporary: string | undefined;
  const stopWatching = onExit(() => void (temporary && rmSync(temporary, { force: true })));
  try {
    const { target, mode } = await writableTarget(path);
    temporary = join(dirname(target), `.earshot-${crypto.randomUUID()}.tmp`);
    const file = await open(temporary, 'wx+', mode);
    const result = await write(file).finally(() => file.close());
    await rename(temporary, target);
    return result;
  } catch (error) {
    if (temporary) await rm(temporary, { force: true }).catch(() => {});
    throw error instanceof InputError ? error : refusal(`write ${path}`, error);
  } finally {
    stopWatching();
  }
}

export function writeWhole(path: string, content: string | Iterable<Uint8Array>): Promise<void> {
  return replaceFile(path, (file) => writeFile(file, content));
}
