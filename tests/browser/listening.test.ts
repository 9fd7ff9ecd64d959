import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { encodeWaveFromFloat32Channels } from '@echogarden/wave-codec';
import type { Page } from 'playwright-core';
import type { Audio } from '../../web/runtime/audio.ts';
import { left, levelDb, speech, tone } from '../web/support.ts';
import {
  button,
  choose,
  launch,
  meter,
  openPage,
  record,
  select,
  servePage,
  slide,
  until,
} from './support.ts';

const server = await servePage();
const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), 'earshot-'));
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

const wav = ({ channels, rateHz }: Audio, bits: 16 | 32 = 16) =>
  Buffer.from(encodeWaveFromFloat32Channels(channels, rateHz, bits, bits === 32 ? 3 : 1));
const upload = (page: Page, name: string, buffer: Buffer) =>
  page.getByLabel('Choose a sound file').setInputFiles({ name, mimeType: 'audio/wav', buffer });

test('the first sound needs under 600 kB, too loud a sound is explained, and Pause frees the device', async () => {
  server.sent.bytes = 0;
  const { page, close } = await openPage(browser, server.url, { record: true });
  await button(page, 'Play').click();
  await record(page, 1);
  assert.ok(server.sent.bytes < 600_000, `${server.sent.bytes} bytes before the first sound`);

  await choose(page, 'With hearing aids');
  await select(page, 'Listener', 'N7');
  await page.getByText('uncomfortably loud').waitFor();
  await button(page, 'Pause').click();
  await until(page, 'window.audio.state === "suspended"');
  await choose(page, 'Typical hearing');
  await button(page, 'Play').click();
  assert.ok(levelDb(left(await record(page, 1, 2))) > -45);
  await close();
});

test('a mode chosen before Play waits until typical hearing has set the volume', async () => {
  const { page, close } = await openPage(browser, server.url, { record: true });
  await choose(page, 'Hearing loss');
  await button(page, 'Play').click();
  assert.ok(levelDb(left(await record(page, 1.5, 1))) > -37);
  await page.getByText('Very quiet?').waitFor();
  assert.ok(levelDb(left(await record(page, 1, 0.5))) < -45);
  await slide(page, 'Volume', 15);
  assert.equal(await page.getByRole('slider', { name: 'Volume' }).inputValue(), '0');
  await close();
});

test('moving the talker moves the sound', async () => {
  const { page, close } = await openPage(browser, server.url, { record: true });
  await select(page, 'Scene', 'booth');
  await select(page, 'Noise', 'none');
  await slide(page, 'Direction', 90);
  await button(page, 'Play').click();
  const [leftDb = 0, rightDb = 0] = (await record(page, 3, 1)).channels.map(levelDb);
  assert.ok(rightDb > leftDb + 3);
  await close();
});

test('a file of one’s own plays through changes without a click, and a bad one leaves it playing', async () => {
  const { page, close } = await openPage(browser, server.url, { record: true });
  await choose(page, 'My file');
  const withNan = left(tone(500, 48000, 30)).with(0, NaN);
  await upload(page, '<i>tone</i>.wav', wav({ rateHz: 48000, channels: [withNan] }, 32));
  await page.getByText('<i>tone</i>.wav').waitFor();
  await page.getByText('No speech could be made out').waitFor();
  await button(page, 'Play').click();
  await record(page, 1.5);

  const recording = record(page, 5);
  await choose(page, 'With hearing aids');
  await select(page, 'Listener', 'N1');
  await select(page, 'Fitting', 'fig6');
  await select(page, 'Denoiser', 'wiener');
  await choose(page, 'Hearing loss');
  await slide(page, 'Level', 70);
  await choose(page, 'Typical hearing');
  const sound = await recording;
  // A steady tone obeys this recurrence, so whatever is left is a step or a click.
  const x = left(sound);
  const turn = 2 * Math.cos((2 * Math.PI * 500) / sound.rateHz);
  const largest = x.reduce(
    (most, sample, i) =>
      i < 2 ? 0 : Math.max(most, Math.abs(sample - turn * (x[i - 1] ?? 0) + (x[i - 2] ?? 0))),
    0,
  );
  assert.ok(largest < 1e-3, `a step of ${largest}`);

  const bad: [Buffer, RegExp][] = [
    [Buffer.alloc(0), /is empty/],
    [Buffer.from('some words'), /not a sound/],
    [wav(tone(500, 8000, 1)).subarray(0, 30), /not a sound/],
    [wav(tone(500, 8000, 1, 0)), /silent/],
    [wav(tone(500, 3000, 601)), /limit of 10 minutes/],
  ];
  for (const [content, cause] of bad) {
    await upload(page, 'bad.wav', content);
    await page.getByRole('alert').getByText(cause).waitFor();
  }
  assert.ok(Math.abs(levelDb(left(await record(page, 0.5))) + 27) < 1);
  await close();
});

test('a refused microphone gets a message, and the scene plays on', async () => {
  const { page, close } = await openPage(browser, server.url, { record: true });
  await button(page, 'Play').click();
  await choose(page, 'Microphone');
  await page.getByRole('button', { name: 'I am wearing headphones' }).click();
  await page
    .getByRole('alert')
    .getByText(/microphone/)
    .waitFor();
  assert.ok(levelDb(left(await record(page, 1, 1))) > -40);
  await close();
});

async function withMicrophone(sound: Audio, use: (page: Page) => Promise<void>): Promise<void> {
  const path = join(folder, 'microphone.wav');
  writeFileSync(path, wav(sound));
  const own = await launch(
    '--use-fake-device-for-media-stream',
    '--use-fake-ui-for-media-stream',
    `--use-file-for-fake-audio-capture=${path}`,
  );
  try {
    const { page, close } = await openPage(own, server.url, { record: true });
    await choose(page, 'Microphone');
    await page.getByRole('button', { name: 'I am wearing headphones' }).click();
    await use(page);
    await close();
  } finally {
    await own.close();
  }
}

test('a WAV fed as the microphone is heard, simulated and scored', async () => {
  const talk = await speech(48000, 12);
  const gain = 10 ** ((-35 - levelDb(left(talk))) / 20);
  await withMicrophone({ ...talk, channels: [left(talk).map((x) => x * gain)] }, async (page) => {
    const typicalDb = levelDb(left(await record(page, 3, 1)));
    assert.ok(Math.abs(typicalDb + 32) < 3, `${typicalDb}`);
    assert.ok((await meter(page)) >= 95);
    await page.getByText('Loudness: comfortable').waitFor();
    await choose(page, 'Hearing loss');
    assert.ok(levelDb(left(await record(page, 3, 0.5))) < typicalDb - 12);
    assert.ok((await meter(page)) < 90);
  });
});

test('a howl mutes the microphone, and a scene plays afterwards', () =>
  withMicrophone(tone(1800, 48000, 5, 0.2), async (page) => {
    await page.getByRole('alert').getByText('began to howl').waitFor();
    await choose(page, 'A scene');
    await button(page, 'Play').click();
    assert.ok(levelDb(left(await record(page, 1, 2))) > -45);
  }));

test('after a howl, Play does not open the microphone again', () =>
  withMicrophone(tone(1800, 48000, 5, 0.2), async (page) => {
    await page.getByRole('alert').getByText('began to howl').waitFor();
    await button(page, 'Play').click();
    await button(page, 'Pause').waitFor();
    await page.getByRole('radio', { name: 'A scene', checked: true }).waitFor();
  }));
