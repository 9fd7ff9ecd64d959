// The cost of the live engine and of the aid, which have no peer to stand beside.
import { DEFAULT_SETTINGS, type Settings } from '../../web/formats/settings.ts';
import { loadCore } from '../../web/node/assets.ts';
import { EngineDriver } from '../../web/runtime/engine-driver.ts';
import { designOf, engineSettingsOf } from '../../web/runtime/engine-settings.ts';
import { hearingOf } from '../../web/runtime/hearing.ts';
import { render } from '../../web/runtime/render.ts';
import { Stage } from '../../web/runtime/stage.ts';
import { prescribe, presetNamed } from '../../web/runtime/tables.ts';
import { core, left, shipped, speech } from '../../tests/web/support.ts';

const RATE_HZ = 48000;
const QUANTUM = 128;
const HEAVIEST: Settings = {
  ...DEFAULT_SETTINGS,
  mode: 'aided',
  listener: 'N1',
  fittingA: 'camfit',
  denoiser: 'wiener',
  remoteMicrophone: true,
  tinnitus: 'hiss',
  levelMatched: true,
  lowering: { kind: 'composition', cutoffHz: 2000, ratio: 2 },
};

async function timeEngine(
  name: string,
  settings: Settings,
  { changing = false, silent = false } = {},
): Promise<void> {
  const source = { kind: 'scene' } as const;
  const loops = silent ? [] : await new Stage(core, RATE_HZ, shipped).deck(settings, source);
  const design = designOf(core, hearingOf(core, settings), RATE_HZ);
  const engineSettings = { ...engineSettingsOf(core, settings, source, 0), design };
  const driver = new EngineDriver(await loadCore(), RATE_HZ);
  driver.cue({ loops });
  driver.playing = true;
  const times = Array.from({ length: (40 * RATE_HZ) / QUANTUM }, (_, i) => {
    const started = performance.now();
    if (i === 0 || (changing && i % 30 === 0)) driver.apply(engineSettings);
    driver.process(QUANTUM);
    return performance.now() - started;
  }).slice((10 * RATE_HZ) / QUANTUM);
  const share = times.reduce((sum, ms) => sum + ms) / 300;
  const slowest = times.sort((a, b) => b - a)[Math.round(times.length / 1000)] ?? NaN;
  console.log(
    `${name.padEnd(52)} ${share.toFixed(1)}% of a core; one quantum in 1000 takes ${slowest.toFixed(2)} ms`,
  );
}

await timeEngine('Audio thread, N3 with NAL-R', { ...DEFAULT_SETTINGS, mode: 'aided' });
await timeEngine('Audio thread, everything on', HEAVIEST);
await timeEngine('Audio thread, everything on, in silence', HEAVIEST, { silent: true });
await timeEngine('Audio thread, everything on, always changing', HEAVIEST, { changing: true });

const talk = await speech(RATE_HZ, 15);
const stereo = { ...talk, channels: [left(talk), left(talk)] };
const fitting = prescribe(core, 'camfit', presetNamed(core, 'N3'));
const aidMs = [];
for (let run = 0; run < 6; run++) {
  const started = performance.now();
  await render(core, stereo, { fitting, pascalsPerUnit: 0.5 });
  aidMs.push((performance.now() - started) / 15);
}
console.log(
  `${'Gain and compression, two ears, 48 kHz'.padEnd(52)} ${Math.min(...aidMs).toFixed(1)} ms a second`,
);
