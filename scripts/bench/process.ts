// `earshot process` as a user runs it: the wait for a short clip, and the memory for a long file.
// The long file's minutes are the argument, 60 by default. It needs 2.1 GB of disk an hour.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { encodeWaveFromFloat32Channels } from '@echogarden/wave-codec';
import { shipped } from '../../tests/web/support.ts';
import { channelAt } from '../../web/runtime/audio.ts';

const RATE_HZ = 48000;
const minutes = Number(process.argv[2] ?? 60);
const folder = mkdtempSync(join(tmpdir(), 'earshot-'));

// Two seconds of a different sound at each ear, and then the same again and again.
const ears = [await shipped('talker-lower', RATE_HZ), await shipped('street', RATE_HZ)];
const clip = encodeWaveFromFloat32Channels(
  ears.map((channels) => channelAt(channels, 0).slice(0, 2 * RATE_HZ)),
  RATE_HZ,
  16,
);
writeFileSync(join(folder, '2s.wav'), clip);
const samples = clip.subarray(-2 * RATE_HZ * 4);
const header = Buffer.from(clip.subarray(0, -samples.length));
header.writeUInt32LE(header.length - 8 + 30 * minutes * samples.length, 4);
header.writeUInt32LE(30 * minutes * samples.length, header.length - 4);
const long = `${minutes}min.wav`;
writeFileSync(join(folder, long), header);
for (let i = 0; i < 30 * minutes; i++) appendFileSync(join(folder, long), samples);

const REPORT =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

function measure(args: string[]) {
  const started = performance.now();
  // A process inherits its parent's peak memory, so a small shell comes between.
  const node = ['node', '--import', REPORT, resolve('dist/node/earshot.js'), ...args];
  const { status, stderr } = spawnSync('sh', ['-c', '"$@"; exit', 'sh', ...node], {
    cwd: folder,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  const seconds = (performance.now() - started) / 1000;
  return { seconds, ...(JSON.parse(stderr) as NodeJS.ResourceUsage) };
}

const CHAIN = 'out.wav --listener N3 --aid nal-r';
const CASES: [line: string, runs: number][] = [
  [`2s.wav ${CHAIN}`, 9],
  [`2s.wav ${CHAIN} --denoiser neural`, 3],
  [`${long} ${CHAIN}`, 1],
  [`${long} ${CHAIN} --denoiser neural`, 1],
];
for (const [line, runs] of CASES) {
  const all = Array.from({ length: runs }, () => measure(['process', ...line.split(' ')]));
  const { seconds, userCPUTime, systemCPUTime, maxRSS } = all.toSorted(
    (a, b) => a.seconds - b.seconds,
  )[runs >> 1]!;
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  console.log(
    `earshot process ${line.padEnd(64)} ${seconds.toFixed(2)} s (${cpuSeconds.toFixed(2)} s of CPU), ${((maxRSS * 1024) / 1e6).toFixed(0)} MB`,
  );
}
rmSync(folder, { recursive: true });
