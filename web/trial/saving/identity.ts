// A participant holds a random token, and their id is its hash. So the id can be shown, exported and
// mailed, and still only the holder can write to that run.
const hex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export const TOKEN = /^[0-9a-f]{48}$/;

export function newToken(): string {
  return hex(crypto.getRandomValues(new Uint8Array(24)));
}

/** The letter keeps a spreadsheet from reading it as a number. */
export function idFromHash(sha256: Uint8Array): string {
  return `p${hex(sha256.subarray(0, 10))}`;
}

export async function participantOf(token: string): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(token));
  return idFromHash(new Uint8Array(hash));
}
