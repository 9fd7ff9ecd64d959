import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { encodeWaveFromFloat32Channels } from '@echogarden/wave-codec';
import type { Page } from 'playwright-core';
import { waveformModel } from '../web/onnx.ts';
import { left, levelDb, speech } from '../web/support.ts';
import {
  button,
  choose,
  eventually,
  launch,
  meter,
  openPage,
  record,
  select,
  servePage,
  slide,
  value,
} from './support.ts';

const server = await servePage();
after(server.close);

const KEEP_DEVICE = `{
  const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = async function (...wishes) {
    return (self.device = await request.apply(this, wishes));
  };
}`;

const loudness = async (page: Page, settleSeconds = 0.5) =>
  levelDb(left(await record(page, 1.5, settleSeconds)));

const near = (db: number, expected: number) =>
  assert.ok(Math.abs(db - expected) < 1.5, `${db} is not ${expected}`);

async function aidedInNoise(...flags: string[]) {
  const browser = await launch(...flags);
  const { page, close } = await openPage(browser, server.url, { record: true });
  await select(page, 'Listener', 'normal');
  await select(page, 'Noise', 'steady');
  await slide(page, 'Signal-to-noise ratio (SNR)', -15);
  await button(page, 'Play').click();
  await choose(page, 'With hearing aids');
  return {
    page,
    before: await loudness(page, 3),
    close: () => close().finally(() => browser.close()),
  };
}

const useModel = (page: Page, buffer: Buffer) =>
  page
    .getByLabel('Use your own model')
    .setInputFiles({ name: '<b>mine.onnx', mimeType: '', buffer });

test('without WebGPU both networks run on wasm, and the strength limits what they take', async (t) => {
  const { page, before, close } = await aidedInNoise();
  t.after(close);
  for (const name of ['monaural', 'neural']) {
    await select(page, 'Denoiser', name);
    await select(page, 'Run the network on', 'webgpu');
    await page.getByText(/^Running on WebAssembly\. This browser has no WebGPU\.$/).waitFor();
    await meter(page);
    await page.getByText(/turning the sound down by (9|1\d) dB/).waitFor();
    // Beside other tests the network can be late for a moment.
    await eventually(`${name} to take 8 dB`, async () => (await loudness(page, 0)) < before - 8);
  }
  await slide(page, 'Most noise reduction', 3);
  near(await loudness(page), before - 3);
  await page.getByText('turning the sound down by 3 dB').waitFor();
  await button(page, 'Try it on an alarm').click();
  assert.equal(await value(page, 'Scene'), 'alarm');
});

test('the user’s own model is heard, and a bad one or a mono file is explained as the sound goes on', async (t) => {
  const { page, before, close } = await aidedInNoise();
  t.after(close);
  await useModel(page, Buffer.from('not a model'));
  await page
    .getByRole('alert')
    .getByText(/<b>mine.onnx cannot be used.*cannot load/)
    .waitFor();
  await useModel(page, waveformModel({ operator: 'ReduceMax' }));
  await page.getByRole('alert').getByText('as long as its input').waitFor();
  near(await loudness(page, 0), before);

  await useModel(page, waveformModel({ operator: 'Sub', shape: [1, 2, 'time'] }));
  // It lets no speech through, so the limit eases.
  await page.getByText('Running on WebAssembly').waitFor();
  await record(page, 6);
  await page.getByText('turning the sound down by 10 dB').waitFor();
  near(await loudness(page, 0), before - 10);
  assert.doesNotMatch(page.url(), /blob|mine/);

  const { channels, rateHz } = await speech(16000, 4);
  const buffer = Buffer.from(encodeWaveFromFloat32Channels(channels, rateHz, 16));
  await choose(page, 'My file');
  await page
    .locator('#scene input[type=file]')
    .setInputFiles({ name: 'mono.wav', mimeType: 'audio/wav', buffer });
  await page.getByText(/needs a microphone at each ear.*one microphone\.$/).waitFor();
  assert.ok((await loudness(page, 2)) > -45);
});

test('the benchmark finds WebGPU’s output within −60 dB of wasm’s for both networks', async (t) => {
  const browser = await launch('--enable-unsafe-webgpu');
  t.after(() => browser.close());
  const { page, close } = await openPage(browser, `${server.url}?view=benchmark`);
  await button(page, 'Run the benchmark').click();
  await page.getByText('Finished.').waitFor({ timeout: 240_000 });
  const rows = await page.getByRole('row').allInnerTexts();
  t.diagnostic(rows.join('\n'));
  const differences = rows.flatMap((row) => /WebGPU.*\d ms\s+−(\d+) dB$/.exec(row)?.[1] ?? []);
  assert.ok(
    rows.length === 5 && differences.length === 2 && differences.every((db) => Number(db) > 60),
  );
  await close();
});

test('a software adapter is used only when asked for, and a lost device falls back without a gap', async (t) => {
  const { page, before, close } = await aidedInNoise('--enable-unsafe-webgpu');
  t.after(close);
  await select(page, 'Denoiser', 'monaural');
  await page.getByText(/^Running on WebGPU|no graphics hardware here/).waitFor();

  page.on('worker', (worker) => void worker.evaluate(KEEP_DEVICE));
  await select(page, 'Run the network on', 'webgpu');
  await page.getByText('Running on WebGPU.').waitFor({ timeout: 120_000 });
  const recording = record(page, 3);
  await Promise.all(page.workers().map((worker) => worker.evaluate('self.device?.destroy()')));
  const sound = left(await recording);
  for (let start = 0; start + 960 <= sound.length; start += 960)
    assert.ok(levelDb(sound.subarray(start, start + 960)) > before - 30);
  await page.getByText('Running on WebAssembly. WebGPU failed.').waitFor({ timeout: 60_000 });
});
