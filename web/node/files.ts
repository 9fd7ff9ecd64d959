// Reading files, with faults that name the file and the cause.
import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../formats/input-error.ts';
import { limitBytes, LIMITS } from '../formats/limits.ts';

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
  await regularFile(path).catch((error: unknown) => {
    throw refusal(`read ${path}`, error);
  });
  try {
    const file = await openAsBlob(path);
    limitBytes(file.size, LIMITS.fileBytes, 'any file');
    return await read(file);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}
