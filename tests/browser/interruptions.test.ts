// What happens when people change their minds, or the connection fails, half way through.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { left, levelDb } from '../web/support.ts';
import {
  button,
  choose,
  launch,
  meter,
  openPage,
  record,
  select,
  servePage,
  value,
  until,
} from './support.ts';

const server = await servePage();
const browser = await launch(
  '--use-fake-device-for-media-stream',
  '--use-fake-ui-for-media-stream',
);
after(async () => {
  await browser.close();
  server.close();
});

const headphones = (page: Page) => page.getByRole('button', { name: 'I am wearing headphones' });
const gain = (page: Page) => page.getByRole('slider', { name: /gain for medium speech at 1,000/ });

/** Permission waits for `allow()`. */
const SLOW_PERMISSION = `{
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  const allowed = new Promise((resolve) => (window.allow = resolve));
  window.tracks = [];
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    await allowed;
    const stream = await open(wanted);
    tracks.push(...stream.getTracks());
    return stream;
  };
}`;
const tracksAre = (page: Page, states: string) =>
  until(page, `tracks.map((track) => track.readyState).sort().join() === '${states}'`);

test('a microphone that is allowed after it was left is closed again', async () => {
  const { page, close } = await openPage(browser, server.url);
  await page.evaluate(SLOW_PERMISSION);
  await choose(page, 'Microphone');
  await headphones(page).click();
  await choose(page, 'My file');
  await page.evaluate('allow()');
  await tracksAre(page, 'ended');
  assert.ok(await page.getByRole('radio', { name: 'My file' }).isChecked());
  await close();
});

test('two presses open one microphone, and a view without Pause releases it', async () => {
  const { page, close } = await openPage(browser, server.url);
  await page.evaluate(SLOW_PERMISSION);
  await choose(page, 'Microphone');
  await headphones(page).press('Enter');
  await headphones(page).press('Enter');
  await page.evaluate('allow()');
  await tracksAre(page, 'ended,live');
  await until(page, 'document.activeElement.id === "scene"');
  await button(page, 'Credits').click();
  await tracksAre(page, 'ended,ended');
  await close();
});

for (const file of ['sounds/cafe.mp3', 'analysis-worker.js', 'live-worker.js', 'denoiser.onnx'])
  test(`after ${file} failed to load, Play tries again`, async () => {
    const { page, errors, close } = await openPage(browser, server.url, { record: true });
    await page.context().route(`**/${file}`, (route) => route.abort());
    await page.reload();
    await select(page, 'Denoiser', file === 'denoiser.onnx' ? 'monaural' : 'none');
    await button(page, 'Play').click();
    await page.getByRole('alert').getByText(`${file} could not be loaded`).waitFor();
    if (file === 'analysis-worker.js' || file === 'denoiser.onnx') {
      await page
        .getByText(/could not be made|network is not running/)
        .first()
        .waitFor();
      await button(page, 'Pause').click();
    }
    await button(page, 'Play').waitFor();
    await page.context().unrouteAll();
    await button(page, 'Play').click();
    assert.ok(levelDb(left(await record(page, 1, 2))) > -45);
    assert.ok((await meter(page)) > 80);
    if (file === 'denoiser.onnx') await page.getByText('Running on WebAssembly').waitFor();
    errors.splice(0, errors.length, ...errors.filter((error) => !error.includes('ERR_FAILED')));
    await close();
  });

test('a new listener or the tour stops the optimiser, and the fitting comes back', async () => {
  const { page, close } = await openPage(browser, server.url);
  const idle = button(page, 'Optimise for this scene');
  for (const interrupt of [
    () => select(page, 'Listener', 'N5'),
    async () => {
      await button(page, 'Tour').click();
      await button(page, 'End the tour').click();
    },
  ]) {
    await idle.click();
    await page.getByText('These gains stay as they are').waitFor();
    await interrupt();
    await idle.waitFor();
    assert.equal(await value(page, 'Fitting'), 'nal-r');
  }
  await close();
});

test('an imported fitting keeps its times and limit through an edit, a prescription and a link', async () => {
  const { page, close } = await openPage(browser, server.url);
  const compression = {
    softGainsDb: [15],
    loudGainsDb: [5],
    thresholdsDbSpl: [40],
    attackMs: 12,
    releaseMs: 300,
  };
  const ear = { frequenciesHz: [1000], gainsDb: [10], compression, maxOutputDbSpl: 95 };
  const more = page.getByText('Compression, frequency lowering and gain tables');
  await more.click();
  await page.getByLabel('Import a gain table').setInputFiles({
    name: 'fitting.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify({ left: ear, right: ear })),
  });
  await page.getByText('The gains are in use').waitFor();
  await gain(page).press('ArrowUp');
  await select(page, 'Fitting', 'fig6');
  await select(page, 'Fitting', '');
  await page.waitForURL(/fittingA=~/);
  await button(page, 'Share').click();
  await page.getByRole('img', { name: 'QR code' }).waitFor();
  await page.goto(await page.getByLabel('Link', { exact: true }).inputValue());
  await page.reload();
  await more.click();
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save as JSON').click(),
  ]);
  const edited = {
    ...ear,
    gainsDb: [11],
    compression: { ...compression, softGainsDb: [16], loudGainsDb: [6] },
  };
  assert.deepEqual(JSON.parse(readFileSync(await saved.path(), 'utf8')), {
    version: 1,
    left: edited,
    right: edited,
  });
  await close();
});

test('gains edited in the tour are kept, and a link pasted during it ends it', async () => {
  const { page, close } = await openPage(browser, server.url);
  await select(page, 'Listener', 'one-deaf-ear');
  await page.waitForURL(/one-deaf-ear/);
  const link = page.url().replace('scene=cafe', 'scene=street');
  await select(page, 'Listener', 'N2');
  await button(page, 'Tour').click();
  await gain(page).press('End');
  await button(page, 'End the tour').click();
  assert.equal(await gain(page).getAttribute('aria-valuenow'), '80');
  await button(page, 'Tour').click();
  await page.goto(link);
  await button(page, 'End the tour').waitFor({ state: 'detached' });
  assert.equal(await value(page, 'Scene'), 'street');
  await page.getByRole('slider', { name: 'Right ear, threshold at 500 Hz' }).waitFor();
  await close();
});

test('the focus stays near a control that disables or removes itself', async () => {
  const { page, close } = await openPage(browser, server.url);
  await button(page, 'Listen with them').press('Enter');
  await until(page, 'document.activeElement.closest("#aids .fields")');
  await button(page, 'Projector').press('Enter');
  await until(page, 'document.activeElement.matches(".view-projector")');
  await close();
});

test('a half-typed audiogram is still there after Escape', async () => {
  const { page, close } = await openPage(browser, server.url);
  const cell = page.getByLabel('Left ✕ at 500 Hz');
  await button(page, 'Enter or import an audiogram').click();
  await cell.fill('35');
  await cell.press('Escape');
  await cell.waitFor({ state: 'detached' });
  await button(page, 'Enter or import an audiogram').click();
  assert.equal(await cell.inputValue(), '35');
  await close();
});

test('advice for earlier settings cannot be tried', async () => {
  const { page, close } = await openPage(browser, server.url);
  await page.locator('.helps[aria-busy=false]').waitFor();
  await page.route('**/sounds/street.mp3', () => undefined);
  await select(page, 'Scene', 'street');
  await page.locator('.helps[aria-busy=true]').waitFor();
  assert.ok(await button(page, 'Try it').first().isDisabled());
  await close();
});

test('of two sound files chosen quickly, the later one stays', async () => {
  const { page, close } = await openPage(browser, server.url);
  // The slow file's header never arrives, so the page waits two seconds for it.
  await page.evaluate(`{
    const address = URL.createObjectURL;
    URL.createObjectURL = (file) => address(file.name === 'slow.mp3' ? new MediaSource() : file);
  }`);
  await choose(page, 'My file');
  const buffer = readFileSync('web/sounds/baby.mp3');
  for (const name of ['slow.mp3', 'quick.mp3'])
    await page
      .getByLabel('Choose a sound file')
      .setInputFiles({ name, mimeType: 'audio/mpeg', buffer });
  await page.getByText('quick.mp3').waitFor();
  await page.waitForTimeout(4000);
  assert.equal(await page.locator('.file-name').textContent(), 'quick.mp3');
  await close();
});
