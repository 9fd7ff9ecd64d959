// The researcher's secret, which is made at the first start and kept beside the results.
import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../formats/input-error.ts';

export function secretIn(folder: string): { secret: string; path: string; isNew: boolean } {
  const path = join(folder, 'secret');
  const isNew = !existsSync(path);
  if (isNew)
    writeFileSync(path, `${randomBytes(24).toString('hex')}\n`, { mode: 0o600, flush: true });
  const secret = readFileSync(path, 'utf8').trim();
  if (!/^[\w-]{32,}$/.test(secret))
    throw new InputError(
      `${path} must hold at least 32 letters and digits. Delete it for a new one.`,
    );
  return { secret, path, isNew };
}

export function sameSecret(a: string, b: string): boolean {
  return timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'));
}
