// A participant holds a random token, and their id is its hash. So the id can be shown, exported and
// mailed, and still only the holder can write to that run.
const hex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export const TOKEN = /^[0-9a-f]{48}$/;

export function newToken(): string {
  return hex(crypto.getRandomValues(new Uint8Array(24)));
}

/** The letter keeps a spreadsheet from reading it as a number. */
export function idFromHash(sha256Hex: string): string {
  return `p${sha256Hex.slice(0, 20)}`;
}

export async function participantOf(token: string): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(token));
  return idFromHash(hex(new Uint8Array(hash)));
}
