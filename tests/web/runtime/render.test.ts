import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadDenoiser } from '../../../web/node/denoisers.ts';
import type { Audio } from '../../../web/runtime/audio.ts';
import { pascalsPerUnit } from '../../../web/runtime/levels.ts';
import { type Chain, render } from '../../../web/runtime/render.ts';
import { score } from '../../../web/runtime/score.ts';
import { presetNamed } from '../../../web/runtime/tables.ts';
import { core, left, levelDb, shipped, speech } from '../support.ts';

const network = await loadDenoiser({ denoiser: 'neural' });

async function inCafe(rateHz: number, snrDb: number) {
  const clean = await speech(rateHz, 6);
  const noise =
    (await shipped('cafe', rateHz))[0]?.slice(0, left(clean).length) ?? new Float32Array();
  const gain = 10 ** ((levelDb(left(clean)) - levelDb(noise) - snrDb) / 20);
  const noisy: Audio = { rateHz, channels: [core.mixed([left(clean), noise], [1, gain])] };
  return { clean, noisy, scale: pascalsPerUnit(core, clean, { levelDbSpl: 65 }) };
}

for (const rateHz of [16000, 44100]) {
  test(`at ${rateHz} Hz the network beats the Wiener filter, on a voice and a noise that it never met`, async () => {
    const { clean, noisy, scale } = await inCafe(rateHz, 0);
    const estoi = async (denoiser: Chain['denoiser']) => {
      const processed = await render(core, noisy, { denoiser, pascalsPerUnit: scale });
      return score(core, 'estoi', {
        reference: clean,
        processed,
        listener: presetNamed(core, 'normal'),
        pascalsPerUnit: scale,
      });
    };
    const [none, wiener, neural] = [
      await estoi(undefined),
      await estoi(await loadDenoiser({ denoiser: 'wiener' })),
      await estoi(network),
    ];
    assert.ok(neural > Math.max(none, wiener) + 0.03, `${none} ${wiener} ${neural}`);
  });
}

test('the network looks no further ahead than its 8 ms of delay', async () => {
  const { noisy, scale } = await inCafe(16000, 5);
  const [change, delay] = [40000, 128];
  const changed = { ...noisy, channels: [left(noisy).slice().fill(0.2, change)] };
  const chain = { denoiser: network, pascalsPerUnit: scale };
  const [a, b] = [left(await render(core, noisy, chain)), left(await render(core, changed, chain))];
  assert.deepEqual(a.subarray(0, change - delay), b.subarray(0, change - delay));
  assert.notDeepEqual(a.subarray(change, change + delay), b.subarray(change, change + delay));
});

test('the network ignores level, and keeps silence silent', async () => {
  const { noisy, scale } = await inCafe(16000, 5);
  const through = async (audio: Audio, db: number) =>
    left(await render(core, audio, { denoiser: network, pascalsPerUnit: scale * 10 ** (db / 20) }));
  assert.ok(Math.abs(levelDb(await through(noisy, -20)) - levelDb(await through(noisy, 25))) < 0.2);
  assert.ok(
    (await through({ ...noisy, channels: [new Float32Array(8000)] }, 0)).every((x) => x === 0),
  );
});
