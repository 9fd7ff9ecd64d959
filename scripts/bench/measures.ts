// Each measure's cost: through the API on short clips, and through the command line on 10 minutes.
// node scripts/bench/measures.ts [--stereo] [--listener L] [MEASURE…]
import { parseArgs } from 'node:util';
import { score } from '../../web/node/api.ts';
import { mainMetricsOf } from '../../web/runtime/measures.ts';
import { core } from '../../tests/web/support.ts';
import { costOf, sounds, wavFile } from './workbench.ts';

const { values: options, positionals } = parseArgs({
  options: { stereo: { type: 'boolean' }, listener: { type: 'string', default: 'normal' } },
  allowPositionals: true,
});
const { listener } = options;
const ears = options.stereo ? 2 : 1;

/** The quickest of a few runs, since the first warms up the compiler. */
function msASecond(name: string, seconds: number): number {
  const { clean, noisy } = sounds(seconds, ears);
  const times = [0, 1, 2].map(() => {
    const started = process.cpuUsage();
    score(noisy, { reference: clean, metrics: [name], listener });
    const { user, system } = process.cpuUsage(started);
    return (user + system) / 1000 / seconds;
  });
  return Math.min(...times);
}

const files = `${wavFile('noisy', 600, ears)} --reference ${wavFile('clean', 600, ears)}`;

function tenMinutes(name: string): number[] {
  const { cpuSeconds, megabytes } = costOf(
    `score ${files} --metric ${name} --listener ${listener}`,
  );
  return [(1000 * cpuSeconds) / 600, megabytes];
}

console.log('CPU ms a second of sound:  2 s     20 s   10 min   MB at most');
const names = positionals.length > 0 ? positionals : mainMetricsOf(core).map(({ name }) => name);
for (const name of names) {
  const cells = [msASecond(name, 2), msASecond(name, 20), ...tenMinutes(name)];
  console.log(name.padEnd(21) + cells.map((value) => value.toFixed(1).padStart(9)).join(''));
}
