// Every benchmark of speed, or those named: `npm run bench -- commands page`. The comparison with
// the peers draws on the corpus folder that --corpus names.
import { parseArgs } from 'node:util';
import { announce, fail, run } from './lib/shell.ts';

const { values, positionals } = parseArgs({
  options: { corpus: { type: 'string' } },
  allowPositionals: true,
});
const OURS = ['engine', 'commands', 'measures', 'page', 'live'];
const PEERS = [
  'scripts/python.ts',
  'scripts.compare.speed',
  ...(values.corpus ? [values.corpus] : []),
];
const benchmarks = new Map([
  ...OURS.map((name): [string, string[]] => [name, [`scripts/bench/${name}.ts`]]),
  ['peers', PEERS],
]);

for (const name of positionals.length > 0 ? positionals : benchmarks.keys()) {
  const script =
    benchmarks.get(name) ?? fail(`The benchmarks are ${[...benchmarks.keys()].join(', ')}.`);
  announce(name);
  run([process.execPath, ...script]);
}
