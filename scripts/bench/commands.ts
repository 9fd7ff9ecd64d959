// Each feature of the command line as a user runs it, in stereo at 48 kHz: the wait and the memory
// for 2 s and for 10 minutes. The last line, an hour of sound, needs 2.1 GB of disk.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Cost, costOf, folder, wavFile } from './workbench.ts';

const EVERYDAY = 'process IN out.wav --listener N3 --aid nal-r';
const ON_SOUND = [
  'process IN out.wav --listener N3',
  EVERYDAY,
  'process IN out.wav --listener N3 --aid camfit --lowering compression',
  'process IN out.wav --implants',
  'process IN out.wav --denoiser wiener',
  'process IN out.wav --denoiser mvdr',
  'process IN out.wav --denoiser neural',
  'score IN --reference CLEAN --listener N3',
  'score IN --listener N3 --metric learned',
];
const WITHOUT_SOUND = [
  'listener uneven.csv',
  'fit --listener uneven.csv --method camfit',
  'fit --listener uneven.csv --method dhasp',
  'fit --listener uneven.csv --method dhasp-compressive',
];

function print(line: string, ...costs: Cost[]): void {
  const cells = costs.map(
    ({ seconds, megabytes }) =>
      `${seconds.toFixed(2).padStart(8)} s${megabytes.toFixed(0).padStart(5)} MB`,
  );
  console.log(line.padEnd(70) + cells.join(''));
}

const lengths = [2, 600].map((seconds) => ({
  runs: seconds < 10 ? 5 : 1,
  noisy: wavFile('noisy', seconds, 2),
  clean: wavFile('clean', seconds, 2),
}));
console.log(`${'earshot'.padEnd(70)}${'2 s'.padStart(18)}${'10 minutes'.padStart(18)}`);
for (const line of ON_SOUND) {
  const costs = lengths.map(({ runs, noisy, clean }) =>
    costOf(line.replace('IN', noisy).replace('CLEAN', clean), runs),
  );
  print(line, ...costs);
}

writeFileSync(
  join(folder, 'uneven.csv'),
  'Hz,Right,Left\n250,25,40\n500,30,45\n1000,40,55\n2000,50,65\n4000,60,70\n8000,70,85\n',
);
for (const line of WITHOUT_SOUND) print(line, costOf(line, 3));
print(`${EVERYDAY}, an hour`, costOf(EVERYDAY.replace('IN', wavFile('noisy', 3600, 2))));
