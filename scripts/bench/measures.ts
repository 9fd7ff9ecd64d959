// Each measure's cost: through the API on short clips, and through the command line on 10 minutes.
// tsx scripts/bench/measures.ts [--stereo] [--listener L] [MEASURE…]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { score } from '../../web/node/api.ts';
import { writeWav } from '../../web/node/audio/file.ts';
import { channelAt, type Samples } from '../../web/runtime/audio.ts';
import { mainMetricsOf } from '../../web/runtime/measures.ts';
import { core, shipped } from '../../tests/web/support.ts';

const RATE_HZ = 48000;
const { values: options, positionals } = parseArgs({
  options: { stereo: { type: 'boolean' }, listener: { type: 'string', default: 'normal' } },
  allowPositionals: true,
});
const { stereo, listener } = options;

const [talk, cafe] = [await shipped('talker-lower', RATE_HZ), await shipped('cafe', RATE_HZ)];
function pair(seconds: number) {
  const lasting = (loop: Samples, from = 0) =>
    new Float32Array(seconds * RATE_HZ).map((_, i) => loop[(from + i) % loop.length] ?? 0);
  const clean = lasting(channelAt(talk, 0));
  const ears = stereo ? [0, RATE_HZ] : [0];
  const noisy = ears.map((from) =>
    core.mixed([clean, lasting(channelAt(cafe, 0), from)], [1, 0.5]),
  );
  return [ears.map(() => clean), noisy].map((channels) => ({ channels, rateHz: RATE_HZ }));
}

/** The quickest of a few runs, since the first warms up the compiler. */
function msASecond(name: string, seconds: number): number {
  const [reference, sound] = pair(seconds);
  const times = [0, 1, 2].map(() => {
    const started = process.cpuUsage();
    if (sound) score(sound, { reference, metrics: [name], listener });
    const { user, system } = process.cpuUsage(started);
    return (user + system) / 1000 / seconds;
  });
  return Math.min(...times);
}

const folder = mkdtempSync(join(tmpdir(), 'earshot-'));
for (const [i, sound] of pair(600).entries()) await writeWav(join(folder, `${i}.wav`), sound);

function tenMinutes(name: string): number[] {
  const report =
    'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';
  const line = `score 1.wav --reference 0.wav --metric ${name} --listener ${listener}`.split(' ');
  // A process inherits its parent's peak memory, so a small shell comes between.
  const node = ['node', '--import', report, resolve('dist/node/earshot.js'), ...line];
  const { status, stderr } = spawnSync('sh', ['-c', '"$@"; exit', 'sh', ...node], {
    cwd: folder,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr) as NodeJS.ResourceUsage;
  return [(userCPUTime + systemCPUTime) / 1000 / 600, maxRSS / 1024];
}

console.log('CPU ms a second of sound:  2 s     20 s   10 min   MB at most');
const names = positionals.length > 0 ? positionals : mainMetricsOf(core).map(({ name }) => name);
for (const name of names) {
  const cells = [msASecond(name, 2), msASecond(name, 20), ...tenMinutes(name)];
  console.log(name.padEnd(21) + cells.map((value) => value.toFixed(1).padStart(9)).join(''));
}
rmSync(folder, { recursive: true });
