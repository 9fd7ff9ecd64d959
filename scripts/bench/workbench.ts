// A temporary folder of test sounds, in which to time the command line.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { encodeWaveFromFloat32Channels } from '@echogarden/wave-codec';
import { core, shipped } from '../../tests/web/support.ts';
import { type Audio, channelAt, type Samples } from '../../web/runtime/audio.ts';

const RATE_HZ = 48000;
/** A long file repeats this much. */
const LOOP_SECONDS = 20;
const REPORT =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

export const folder = mkdtempSync(join(tmpdir(), 'earshot-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

const [talk, cafe] = [await shipped('talker-lower', RATE_HZ), await shipped('cafe', RATE_HZ)];

/** A talker, alone and in a café that differs at each ear. */
export function sounds(seconds: number, ears: number): { clean: Audio; noisy: Audio } {
  const lasting = (loop: Samples, from = 0) =>
    new Float32Array(seconds * RATE_HZ).map((_, i) => loop[(from + i) % loop.length] ?? 0);
  const clean = lasting(channelAt(talk, 0));
  const each = (channel: (ear: number) => Samples) => ({
    rateHz: RATE_HZ,
    channels: Array.from({ length: ears }, (_, ear) => channel(ear)),
  });
  return {
    clean: each(() => clean),
    noisy: each((ear) => core.mixed([clean, lasting(channelAt(cafe, 0), ear * RATE_HZ)], [1, 0.5])),
  };
}

/** Writes one of those as 16-bit WAV, and returns its name in `folder`. */
export function wavFile(kind: 'clean' | 'noisy', seconds: number, ears: number): string {
  const loopSeconds = Math.min(seconds, LOOP_SECONDS);
  const clip = encodeWaveFromFloat32Channels(sounds(loopSeconds, ears)[kind].channels, RATE_HZ, 16);
  const bytesASecond = 2 * ears * RATE_HZ;
  const samples = clip.subarray(-loopSeconds * bytesASecond);
  const header = Buffer.from(clip.subarray(0, -samples.length));
  header.writeUInt32LE(header.length - 8 + seconds * bytesASecond, 4);
  header.writeUInt32LE(seconds * bytesASecond, header.length - 4);
  const name = `${kind}-${seconds}s-${ears}.wav`;
  writeFileSync(join(folder, name), header);
  for (let done = 0; done < seconds; done += loopSeconds)
    appendFileSync(join(folder, name), samples.subarray(0, (seconds - done) * bytesASecond));
  return name;
}

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

function runOnce(line: string): Cost {
  const started = performance.now();
  const node = ['node', '--import', REPORT, resolve('dist/node/earshot.js'), ...line.split(' ')];
  // A process inherits its parent's peak memory, so a small shell comes between.
  const { status, stderr } = spawnSync('sh', ['-c', '"$@"; exit', 'sh', ...node], {
    cwd: folder,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  const usage = JSON.parse(stderr.slice(stderr.lastIndexOf('{'))) as NodeJS.ResourceUsage;
  return {
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: (usage.maxRSS * 1024) / 1e6,
  };
}

/** The median run of `earshot LINE`, start-up included. */
export function costOf(line: string, runs = 1): Cost {
  const all = Array.from({ length: runs }, () => runOnce(line));
  return all.toSorted((a, b) => a.seconds - b.seconds)[runs >> 1]!;
}
