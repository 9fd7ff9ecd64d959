// The meter for sounds that have no clean version: the microphone and files.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { workspace } from '../web/node/workspace.ts';
import { core, left, levelDb, shipped, speech } from '../web/support.ts';
import { choose, eventually, launch, meter, openPage, servePage } from './support.ts';

const rateHz = 16000;
const { path, put } = workspace();
const talker = left(await speech(rateHz, 4));
const steady = left({ rateHz, channels: await shipped('steady', rateHz) });
const sounds = { clean: [-35, -200], noisy: [-36, -30], noise: [-200, -35] };
for (const [name, levelsDb] of Object.entries(sounds)) {
  const parts = [talker, steady.subarray(0, talker.length)];
  const gains = parts.map((x, i) => 10 ** (((levelsDb[i] ?? 0) - levelDb(x)) / 20));
  await put(`${name}.wav`, { rateHz, channels: [core.mixed(parts, gains)] });
}

const server = await servePage();
const browser = await launch(
  '--use-fake-device-for-media-stream',
  '--use-fake-ui-for-media-stream',
  `--use-file-for-fake-audio-capture=${path('clean.wav')}`,
);
after(async () => {
  await browser.close();
  server.close();
});

async function openFile(page: Page, name: string): Promise<void> {
  const buffer = readFileSync(path(name));
  await page.getByLabel('Choose a sound file').setInputFiles({ name, mimeType: '', buffer });
  await page.getByText(name, { exact: true }).waitFor();
}

test('a file’s own noise counts, and a network that fails to load is explained and fetched again', async () => {
  const { page, errors, close } = await openPage(browser, server.url);
  await page.context().route('**/learned.onnx', (route) => route.abort());
  await choose(page, 'My file');
  await openFile(page, 'noisy.wav');
  await page.getByText('could not be loaded, so your file is taken to be clean').waitFor();
  assert.ok((await meter(page)) > 95);

  await choose(page, 'Microphone');
  await page.getByRole('button', { name: 'I am wearing headphones' }).click();
  await page.getByText('could not be loaded, so there is no number').waitFor();
  await page.context().unroute('**/learned.onnx');
  await choose(page, 'Hearing loss');
  await page.getByText('Estimated from the last 4 seconds alone').waitFor();
  await choose(page, 'Typical hearing');
  await eventually('clear speech', async () => (await meter(page)) > 95);

  await choose(page, 'My file');
  await page.getByText('Estimated from the sound alone').waitFor();
  assert.ok((await meter(page)) < 60);
  await openFile(page, 'noise.wav');
  await page.getByText('No speech could be made out').waitFor();
  assert.ok(errors.splice(0).every((error) => error.includes('net::ERR_FAILED')));
  await close();
});
