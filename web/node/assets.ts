// The built page, whose WebAssembly and model the command line shares.
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { type Core, instantiateCore } from '../runtime/core.ts';

/** Both web/node and dist/node lie two folders below the package's root. */
export function pagePath(file = ''): string {
  return fileURLToPath(new URL(`../../dist/web/${file}`, import.meta.url));
}

export function trialPath(file = ''): string {
  return pagePath(`../trial/${file}`);
}

export function readShipped(file: string): Promise<Uint8Array> {
  return readFile(pagePath(file));
}

export async function loadCore(): Promise<Core> {
  return instantiateCore(await WebAssembly.compile(await readFile(pagePath('core.wasm'))));
}
