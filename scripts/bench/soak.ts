// Plays in Chromium for a long time while every setting changes at random, and fails on an underrun,
// on growth in memory, or on a sample past the limiter's ceiling.
//   npm run soak -- [--minutes 30] [--seed 1] [--pause-ms 4000]
import { loadavg } from 'node:os';
import { setTimeout as wait } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import * as fc from 'fast-check';
import puppeteer from 'puppeteer-core';
import { CHROMIUM } from '../../tests/browser/engines.ts';
import { RECORDER } from '../../tests/browser/recorder.ts';
import { reportingPolicy, servePage } from '../../tests/browser/server.ts';
import { until } from '../../tests/browser/support.ts';
import { change } from '../../tests/web/arbitraries.ts';
import { toFragment } from '../../web/formats/link.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../web/formats/settings.ts';
import { EXPOSE_GC, MemoryProbe, NOTE_MEMORIES, watchedScripts } from './soak-memory.ts';

/** `Engine::kCeiling`. */
const CEILING = Math.fround(0.7);
const ROUNDS = 10;
/** Caches and heaps fill in the first half. The second may add this much: a few scenes' loops. */
const MOST_GROWTH_MB = 50;

const { values } = parseArgs({
  options: {
    minutes: { type: 'string', default: '30' },
    seed: { type: 'string', default: '1' },
    'pause-ms': { type: 'string', default: '4000' },
  },
});
const pauseMs = Number(values['pause-ms']);
const stepsARound = Math.ceil((60_000 * Number(values.minutes)) / pauseMs / ROUNDS);
const steps = await fc.sample(
  fc.noBias(
    fc.record({
      change,
      volumeDb: fc.integer({ min: -30, max: 15 }),
      wait: fc.integer({ min: 0, max: 2 * pauseMs }),
    }),
  ),
  { seed: Number(values.seed), numRuns: ROUNDS * stepsARound },
);

const KEEP_PEAK = `window.peak = 0;
  window.onSound = (ears) => { for (const ear of ears) for (const x of ear) peak = Math.max(peak, Math.abs(x)); };`;
const setVolume = (db: number) => `{
  const slider = document.querySelector('.listening input[type=range]');
  slider.value = ${db};
  slider.dispatchEvent(new Event('input'));
}`;
const STATE = `({
  underruns: audio.playbackStats.underrunEvents, seconds: audio.currentTime, peak: String(peak),
  message: document.querySelector('.notices').innerText + document.querySelector('.too-slow').innerText,
})`;
type State = Record<'underruns' | 'seconds', number> & Record<'peak' | 'message', string>;

const server = await servePage(reportingPolicy(), watchedScripts());
const browser = await puppeteer.launch({ ...CHROMIUM, args: [...CHROMIUM.args, EXPOSE_GC] });
const page = await browser.newPage();
const faults = new Set<string>();
page.on('pageerror', (error) => faults.add(String(error)));
await page.evaluateOnNewDocument(NOTE_MEMORIES);
await page.goto(server.url);
await until(page, '!!document.querySelector(".play")');
await page.evaluate(RECORDER + KEEP_PEAK);
const memory = await MemoryProbe.of(page);

/** Memory is compared in one state, and while paused: collecting garbage would interrupt the sound. */
const MEASURED: Settings = { ...DEFAULT_SETTINGS, mode: 'aided', denoiser: 'neural' };
const apply = async (next: Settings) =>
  page.evaluate(`location.replace('#${await toFragment(next)}')`);
const state = async () => (await page.evaluate(STATE)) as State;

let settings = DEFAULT_SETTINGS;
let underrunsSeen = 0;
const totalsMb: number[] = [];
for (let round = 1; round <= ROUNDS; round++) {
  await page.click('.play');
  await until(page, 'window.audio?.state === "running"');
  for (const step of steps.splice(0, stepsARound)) {
    await apply((settings = { ...settings, ...step.change }));
    await page.evaluate(setVolume(step.volumeDb));
    await wait(step.wait);
    const { message, underruns, seconds } = await state();
    if (underruns > underrunsSeen)
      console.log(
        `  ${underruns - underrunsSeen} by ${seconds.toFixed(1)} s, after changing ${Object.keys(step.change).join(', ')}`,
      );
    underrunsSeen = underruns;
    if (message) faults.add(message);
  }
  await apply(MEASURED);
  await until(
    page,
    '/Running on/.test(document.body.innerText) && !document.querySelector("[aria-busy=true]")',
  );
  await page.click('.play');
  await until(page, 'audio.state === "suspended"');
  const { underruns, seconds, peak } = await state();
  const threads = await memory.measure();
  totalsMb.push(threads.reduce((sum, { scriptMb, wasmMb }) => sum + scriptMb + wasmMb, 0));
  console.log(
    `${(seconds / 60).toFixed(1)} min: ${underruns} underruns, peak ${Number(peak).toFixed(7)}, load ${loadavg()[0]?.toFixed(1)}, ${totalsMb.at(-1)?.toFixed(0)} MB (script + wasm: ${threads.map(({ name, scriptMb, wasmMb }) => `${name} ${scriptMb.toFixed(1)} + ${wasmMb.toFixed(0)}`).join(', ')})`,
  );
}

const { underruns, peak } = await state();
const half = ROUNDS / 2;
const growthMb = Math.max(...totalsMb.slice(half)) - Math.max(...totalsMb.slice(0, half));
console.log(
  `${ROUNDS * stepsARound} changes. The most memory in the second half, less that in the first: ${growthMb.toFixed(1)} MB`,
);
if (underruns > 0) faults.add('There were underruns.');
if (!(Number(peak) <= CEILING)) faults.add('A sample passed the ceiling.');
if (!(growthMb <= MOST_GROWTH_MB)) faults.add('Memory grew.');
for (const fault of [...faults, ...server.violations]) {
  console.error(fault);
  process.exitCode = 1;
}
await browser.close();
server.close();
