// Work that runs side by side. Each stage's output comes in one piece, with how long it took.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setPriority } from 'node:os';
import { announce } from './shell.ts';

/** Resolves to whether it passed. The higher its `niceness`, the more it gives way to others. */
export async function stage(
  name: string,
  [program = '', ...args]: string[],
  { niceness = 0 } = {},
): Promise<boolean> {
  announce(name);
  const startedMs = performance.now();
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  if (niceness && child.pid) setPriority(child.pid, niceness);
  const output: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk: Buffer) => output.push(chunk));
  const [status] = (await once(child, 'close')) as [number | null];
  process.stdout.write(Buffer.concat(output));
  const seconds = Math.round((performance.now() - startedMs) / 1000);
  announce(`${name}: ${status === 0 ? 'passed' : 'FAILED'} in ${seconds} s`);
  if (status !== 0) process.exitCode = 1;
  return status === 0;
}
