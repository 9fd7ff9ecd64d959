import { InputError } from '../formats/input-error.ts';

/** Every script of the page lies in one folder, beside its assets. */
export function assetUrl(path: string): URL {
  return new URL(path, import.meta.url);
}

export async function fetchAsset(path: string): Promise<ArrayBuffer> {
  const response = await fetch(assetUrl(path)).catch(() => undefined);
  if (!response?.ok)
    throw new InputError(`${path} could not be loaded. Check the connection, and try again.`);
  return response.arrayBuffer();
}
