import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as ort from 'onnxruntime-web';
import { DEFAULT_SETTINGS, type Settings } from '../../../web/formats/settings.ts';
import { Assessor, comfortOf } from '../../../web/runtime/assessor.ts';
import { Network } from '../../../web/runtime/denoising/network.ts';
import { Predictor } from '../../../web/runtime/predictor.ts';
import { Stage } from '../../../web/runtime/stage.ts';
import { waveformModel } from '../onnx.ts';
import { core, shipped } from '../support.ts';

const assessor = new Assessor(
  core,
  new Predictor(core, new Stage(core, 24000, shipped), () =>
    Network.load(ort, waveformModel({ operator: 'Sub' }), 'wasm'),
  ),
);

async function impression(changes: Partial<Settings>) {
  const result = await assessor.impression({ ...DEFAULT_SETTINGS, ...changes }, { kind: 'scene' });
  assert.ok(typeof result === 'object');
  return result;
}

test('frequency lowering and strong denoising cost quality, and mild denoising gains it', async () => {
  const change = async (changes: Partial<Settings>) => {
    const { quality, plainQuality = NaN } = await impression({ mode: 'aided', ...changes });
    return quality - plainQuality;
  };
  assert.ok(
    (await change({ lowering: { kind: 'compression', cutoffHz: 2000, ratio: 2 } })) < -0.05,
  );
  assert.ok((await change({ denoiser: 'wiener', strengthDb: 60 })) < 0);
  assert.ok((await change({ denoiser: 'wiener', strengthDb: 6 })) > 0);
});

test('the café is soft with a moderate loss, comfortable with aids, and too loud at 90 dB', async () => {
  const comfort = async (changes: Partial<Settings>) =>
    comfortOf((await impression(changes)).loudnessPhons);
  assert.equal(await comfort({ mode: 'loss' }), 'soft');
  assert.equal(await comfort({ mode: 'aided' }), 'comfortable');
  assert.equal(await comfort({ mode: 'typical', levelDbSpl: 90 }), 'tooLoud');
});

test('the user’s own model is set against the sound without it', async () => {
  const ownModel = { name: 'mute', url: 'mute', kind: 'waveform', channels: 1 } as const;
  const { quality } = await impression({ mode: 'aided' });
  assert.equal((await impression({ mode: 'aided', ownModel })).plainQuality, quality);
});
