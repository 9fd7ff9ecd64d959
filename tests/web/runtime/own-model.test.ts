import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as ort from 'onnxruntime-web';
import { Network } from '../../../web/runtime/denoising/network.ts';
import { InputError } from '../../../web/formats/input-error.ts';
import { render } from '../../../web/runtime/render.ts';
import { waveformModel } from '../onnx.ts';
import { core, left, levelDb, speech } from '../support.ts';

const talk = left(await speech(44100, 1));
const sound = { rateHz: 44100, channels: [talk, talk.map((x, i) => 0.5 * (talk[i - 20] ?? 0))] };

async function through(model: Uint8Array) {
  const network = await Network.load(ort, model, 'wasm');
  const denoiser = { method: network.contract.kind, strengthDb: 20, network };
  return (await render(core, sound, { denoiser, pascalsPerUnit: 1 })).channels;
}

test('a model that changes nothing gives the sound back, whatever its rate, hop and channels', async () => {
  for (const [rate, hop, channels] of [
    [16000, 80, 1],
    [8000, 512, 2],
    [44100, 1, 1],
    [48000, 480, 2],
  ] as const) {
    const metadata = { rate: `${rate}`, hop: `${hop}`, delay: '0' };
    const ears = await through(waveformModel({ metadata, shape: [1, channels, 'time'] }));
    sound.channels.forEach((input, ear) => {
      const error = input.map((x, i) => x - (ears[ear]?.[i] ?? NaN));
      assert.ok(levelDb(error) < levelDb(input) - 60, `${rate} Hz: ${levelDb(error)}`);
    });
  }
});

test('a model can neither silence the sound nor make it louder', async () => {
  const changeDb = async (operator: string) =>
    levelDb((await through(waveformModel({ operator })))[0] ?? talk) - levelDb(talk);
  assert.ok(Math.abs((await changeDb('Sub')) + 20) < 0.1);
  for (const operator of ['Add', 'Div', 'Pow'])
    assert.ok((await changeDb(operator)) <= 0, operator);
});

const withMetadata = (changes: Record<string, string>) =>
  waveformModel({ metadata: { rate: '16000', hop: '80', delay: '0', ...changes } });
const BROKEN: [Uint8Array, RegExp][] = [
  [new Uint8Array(), /cannot load/],
  [readFileSync('models/denoiser.onnx').subarray(0, 400_000), /cannot load/],
  [waveformModel({ metadata: {} }), /metadata must give "rate"/],
  [withMetadata({ delay: '-3' }), /metadata must give "delay"/],
  [withMetadata({ rate: '1000' }), /rate must be from 8000/],
  [withMetadata({ hop: '0' }), /hop must be positive/],
  [withMetadata({ delay: '1000' }), /at most 64 ms/],
  [waveformModel({ shape: [1, 6, 'time'] }), /1 or 2 channels/],
  [waveformModel({ shape: [1, 1, 80] }), /any length/],
  [waveformModel({ output: 'clean' }), /must include "enhanced"/],
  [waveformModel({ operator: 'ReduceMax' }), /as long as its input/],
];
test('a model that is corrupt or breaks the contract is refused with the cause', async () => {
  for (const [model, cause] of BROKEN)
    await assert.rejects(
      through(model),
      (error) => error instanceof InputError && cause.test(error.message),
      String(cause),
    );
});
