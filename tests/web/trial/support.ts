// Studies in temporary folders, and the command line and server as their own processes.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import Papa from 'papaparse';
import type { Result, Row, TrialRecord } from '../../../web/formats/trial/result.ts';
import type { PublishedStudy } from '../../../web/formats/trial/study.ts';
import { newToken, participantOf } from '../../../web/trial/saving/identity.ts';
import { serverKeeper } from '../../../web/trial/saving/server-keeper.ts';

export const PROGRAM = resolve('dist/node/earshot.js');
export const CODE = 'C0DE-4711';

const root = mkdtempSync(join(tmpdir(), 'earshot-'));
const running = new Set<() => void>();
process.on('exit', () => {
  for (const kill of running) kill();
  rmSync(root, { recursive: true, force: true });
});

export const CONSENT = { type: 'consent', text: 'May we?' };
export const LEVEL = [{ type: 'remove-aids' }, { type: 'level' }];

/** A folder with a study in it, and room for its data. */
export function studyWith(steps: object[], more: object = {}) {
  const folder = mkdtempSync(join(root, 'study-'));
  const path = join(folder, 'study.json');
  const study = { title: 'Earshot study', steps: [CONSENT, ...steps], completion: { code: CODE } };
  writeFileSync(path, JSON.stringify({ ...study, ...more }));
  return { folder, path, data: join(folder, 'data') };
}
export type StudyFolder = ReturnType<typeof studyWith>;

export function earshot(...args: string[]) {
  return new Promise<{ failed: boolean; stdout: string; stderr: string }>((done) =>
    execFile(PROGRAM, args, { maxBuffer: 1e9 }, (error, stdout, stderr) =>
      done({ failed: !!error, stdout, stderr }),
    ),
  );
}

export async function succeeds(...args: string[]): Promise<string> {
  const { failed, stdout, stderr } = await earshot(...args);
  assert.ok(!failed, stderr);
  return stdout;
}

export async function refuses(expected: RegExp, ...args: string[]): Promise<void> {
  const { failed, stderr } = await earshot(...args);
  assert.ok(failed, `${args.join(' ')} succeeded`);
  assert.match(stderr, expected);
  assert.equal(stderr.trim().split('\n').length, 1, stderr);
}

export function parsed(csv: string): Record<string, string>[] {
  const { data, errors } = Papa.parse<Record<string, string>>(csv, {
    header: true,
    delimiter: ',',
    skipEmptyLines: true,
  });
  assert.deepEqual(errors, []);
  return data;
}

export const exported = async (data: string, table = 'answers') =>
  parsed(await succeeds('trial', 'export', data, '--table', table));

/** `mostFileKb` stands in for a full disk: past it, the system refuses every write. */
export async function serve({ path, data }: StudyFolder, { port = 0, mostFileKb = 0 } = {}) {
  const args = ['serve', '--study', path, '--data', data, '--port', String(port)];
  const limit = `ulimit -f ${mostFileKb || 'unlimited'}; exec "$@"`;
  const child = spawn('bash', ['-c', limit, '-', PROGRAM, ...args], { stdio: 'pipe' });
  const killNow = () => void child.kill('SIGKILL');
  running.add(killNow);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const closed = once(child, 'close');
  const first = await Promise.race([once(createInterface(child.stdout), 'line'), closed]);
  const url = /http\S+/.exec(String(first[0]))?.[0] ?? assert.fail(output);
  // So that a failed test cannot keep its process alive.
  for (const part of [child, child.stdin, child.stdout, child.stderr])
    (part as unknown as { unref(): void }).unref();
  const { digest } = (await (await fetch(`${url}study.json`)).json()) as PublishedStudy;
  return {
    url,
    digest,
    pid: child.pid,
    port: Number(new URL(url).port),
    secret: readFileSync(join(data, 'secret'), 'utf8').trim(),
    output: () => output,
    async stop(signal: NodeJS.Signals = 'SIGKILL') {
      const waiting = setInterval(() => {}, 1000);
      child.kill(signal);
      await closed;
      clearInterval(waiting);
      running.delete(killNow);
    },
  };
}
export type Server = Awaited<ReturnType<typeof serve>>;

export function recordOf(seq: number, row: Partial<Row> = {}): TrialRecord {
  const time = new Date(1e12 + 1000 * seq).toISOString();
  return { seq, time, rows: [{ step: 'consent', kind: 'question', value: seq, ...row }] };
}

/** A participant with no page. */
export async function sender({ url, digest }: Pick<Server, 'url' | 'digest'>) {
  const token = newToken();
  const participant = await participantOf(token);
  const keeper = serverKeeper(url, token, participant);
  const envelope = { study: digest, participant, simulated: false };
  const result = (...records: TrialRecord[]): Result => ({ version: 1, ...envelope, records });
  const send = (...records: TrialRecord[]) => keeper.send(result(...records));
  return { token, participant, keeper, envelope, result, send };
}
