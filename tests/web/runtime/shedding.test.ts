import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEFAULT_SETTINGS, type Settings } from '../../../web/formats/settings.ts';
import type { Source } from '../../../web/runtime/scenes.ts';
import { afterReport, lightened, NOTHING_SHED } from '../../../web/runtime/shedding.ts';

const NEURAL: Settings = { ...DEFAULT_SETTINGS, denoiser: 'neural', strengthDb: 60 };

/** The state after each report of half a minute. */
function states(
  loadAt: (report: number) => number,
  settings = NEURAL,
  source: Source = { kind: 'scene' },
) {
  let state = NOTHING_SHED;
  return Array.from(
    { length: 300 },
    (_, i) => (state = afterReport(state, loadAt(i), { settings, source, rateHz: 48000 })),
  );
}

test('stalls of a second shed nothing', () => {
  assert.deepEqual(states((i) => (i % 30 < 10 ? 50 : 0.1)).at(-1)?.stages, []);
});

test('only stages that cost something are shed, costliest first, and then it says that none is left', () => {
  const end = (...args: [Settings?, Source?]) => states(() => 1, ...args).at(-1);
  assert.deepEqual(end()?.stages, ['denoiser', 'displays', 'treble']);
  assert.deepEqual(end({ ...NEURAL, denoiser: 'wiener' })?.stages, ['displays', 'treble']);
  assert.deepEqual(end(NEURAL, { kind: 'microphone' })?.stages, ['denoiser']);
  assert.ok(end()?.exhausted);
});

test('the denoiser changes only at a strength of zero, which is reached and left 2 dB at a time', () => {
  const heard = states((i) => (i < 25 ? 1 : 0.1)).map((state) => lightened(NEURAL, state));
  heard.forEach(({ denoiser, strengthDb }, i) => {
    const before = heard[i - 1] ?? NEURAL;
    assert.ok(Math.abs(strengthDb - before.strengthDb) <= 2);
    if (denoiser !== before.denoiser) assert.deepEqual([before.strengthDb, strengthDb], [0, 0]);
  });
  assert.deepEqual(heard.at(-1), { ...NEURAL, denoiser: 'wiener', ownModel: undefined });
});
