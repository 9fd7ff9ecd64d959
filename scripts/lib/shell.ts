import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

/** Where downloaded tools are kept, so that every checkout shares them. */
export const cacheDir =
  process.env.EARSHOT_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'earshot');

/** With the seconds since the script started. */
export function announce(step: string): void {
  console.error(`▸ [${Math.round(process.uptime())} s] ${step}`);
}

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

export function onPath(...programs: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return programs.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** What a program prints, trimmed. */
export function output([program = '', ...args]: string[]): string {
  return execFileSync(program, args, { encoding: 'utf8' }).trim();
}

/** Runs a program with its output showing, and ends this script if it fails. */
export function run(command: string[], { quiet = false, mayFail = false } = {}): void {
  const [program = '', ...args] = command;
  const { status, error, stdout } = spawnSync(program, args, {
    stdio: ['ignore', quiet ? 'pipe' : 'inherit', 'inherit'],
  });
  if (status === 0 || mayFail) return;
  if (quiet && !error) process.stderr.write(stdout);
  fail(`${program} failed${error ? `: ${error.message}` : ''}`);
}
