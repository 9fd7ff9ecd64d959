// Writing a file whole or not at all.
import { rmSync } from 'node:fs';
import {
  access,
  constants,
  type FileHandle,
  open,
  realpath,
  rename,
  rm,
  writeFile,
} from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { InputError } from '../formats/input-error.ts';
import { refusal, regularFile } from './files.ts';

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

export function writeWhole(path: string, content: string): Promise<void> {
  return replaceFile(path, (file) => writeFile(file, content));
}
