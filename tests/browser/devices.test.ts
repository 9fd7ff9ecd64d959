// Devices that change their rate, stop their clock, process the microphone, or are too slow.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { left, levelDb } from '../web/support.ts';
import {
  button,
  choose,
  eventually,
  fadeInDb,
  launch,
  openPage,
  record,
  select,
  servePage,
  slide,
  until,
} from './support.ts';

const replaced: Record<string, string> = {};
const [server, slowServer] = await Promise.all([servePage(), servePage({}, replaced)]);
const browser = await launch(
  '--use-fake-device-for-media-stream',
  '--use-fake-ui-for-media-stream',
);
after(async () => {
  await browser.close();
  server.close();
  slowServer.close();
});

/** The device may have been turned up for a quiet mode. Typical hearing plays at about −31 dBFS. */
async function fadesUpSlowly(page: Page): Promise<void> {
  const [, afterASecondDb] = await fadeInDb(page);
  assert.ok(afterASecondDb < -45, `${afterASecondDb} dB`);
  await eventually('the sound', async () => levelDb(left(await record(page, 0.5))) > -40);
}

/** An iPhone with a Bluetooth headset, whose rate drops while its microphone is open. */
const HEADSET = `{
  navigator.audioSession = { type: 'auto' };
  window.forcedRates = [];
  let track;
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      if (options?.sampleRate) forcedRates.push(options.sampleRate);
      super({ ...options, sampleRate: track?.readyState === 'live' ? 16000 : 48000 });
    }
  };
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await open(wanted);
    [track] = stream.getTracks();
    window.granted = track.getSettings();
    track.getSettings = () => ({ ...granted, sampleRate: 16000, autoGainControl: true });
    return stream;
  };
}`;

test('the page follows a headset’s rate both ways, and says what the microphone does to the sound', async () => {
  const { page, close } = await openPage(browser, server.url, { record: true });
  await page.evaluate(HEADSET);
  await button(page, 'Play').click();
  await until(
    page,
    'window.audio?.sampleRate === 48000 && navigator.audioSession.type === "playback"',
  );
  await choose(page, 'Microphone');
  await page.getByRole('button', { name: 'I am wearing headphones' }).click();
  await page.getByText(/keeps its own noise reduction.*telephone quality/).waitFor();
  await page.getByRole('alert').getByText('plays up to 8 kHz').waitFor();
  await until(page, 'audio.sampleRate === 16000 && recorded[0].slice(-16000).some(Boolean)');
  assert.deepEqual(
    await page.evaluate(
      '[granted.echoCancellation, granted.noiseSuppression, granted.autoGainControl, navigator.audioSession.type]',
    ),
    [false, false, false, 'play-and-record'],
  );

  await choose(page, 'A scene');
  await page.getByRole('alert').getByText('plays up to 24 kHz').waitFor();
  await until(page, 'audio.sampleRate === 48000');
  await fadesUpSlowly(page);
  assert.deepEqual(await page.evaluate('forcedRates'), []);
  await close();
});

const FREEZE = 'Object.defineProperty(audio, "state", { value: "running" }).suspend()';

test('a clock that stands still is restarted, or else Play opens the device afresh', async () => {
  const { page, close } = await openPage(browser, server.url, { record: true });
  await button(page, 'Play').click();
  await record(page, 1);
  await page.evaluate(FREEZE);
  assert.ok(levelDb(left(await record(page, 0.5))) > -45);

  await page.evaluate(
    `window.stuck = audio; audio.resume = () => new Promise(() => {}); ${FREEZE}`,
  );
  await page.getByRole('alert').getByText('The sound was interrupted').waitFor();
  await button(page, 'Play').click();
  await until(page, 'audio !== stuck');
  await fadesUpSlowly(page);
  await close();
});

/** From when the volume is −1 dB, the core takes 3 ms for 128 frames: too long, but not at 24 kHz. */
const SLOW_CORE = `{
  let slow = false;
  const get = WebAssembly.Table.prototype.get;
  WebAssembly.Table.prototype.get = function (index) {
    const call = get.call(this, index);
    return call && ((...args) => {
      const end = Date.now() + 3;
      const result = call(...args);
      slow ||= args[2] === -1;
      if (slow && args[2] === 128) while (Date.now() < end);
      return result;
    });
  };
}`;

/** The level of each 2,048 frames, for as long as this context plays. */
const KEEP_LEVELS = `{
  const [context, keep] = [audio, onSound];
  window.levels = [];
  window.onSound = (ears) => {
    if (audio === context) levels.push(10 * Math.log10(ears[0].reduce((sum, x) => sum + x * x, 0)));
    keep(ears);
  };
}`;

test('a slow device gives up one stage after another, says so, and never jumps in level', async () => {
  const worklet = readFileSync('dist/web/worklet.js', 'utf8');
  replaced['/demo/worklet.js'] = SLOW_CORE + worklet;
  const { page, close } = await openPage(browser, slowServer.url, { record: true });
  // The network never arrives, because its own lateness would move the level too.
  await page.context().route('**/denoiser.onnx', () => undefined);
  await select(page, 'Listener', 'normal');
  await select(page, 'Noise', 'steady');
  await slide(page, 'Signal-to-noise ratio (SNR)', -15);
  await button(page, 'Play').click();
  await fadeInDb(page);
  await select(page, 'Denoiser', 'monaural');
  await choose(page, 'With hearing aids');
  await record(page, 0.1, 1);
  await page.evaluate(KEEP_LEVELS);
  await slide(page, 'Volume', -1);
  const said = page.locator('.too-slow');
  await said
    .getByText(/given up the denoiser \(for a Wiener filter\).* the live displays/)
    .waitFor();
  const levels = await page.evaluate<number[]>('levels');
  // The noise comes back at 1 dB for each of these, give or take its own unsteadiness.
  const [first = NaN] = levels;
  assert.ok(Math.max(...levels) > first + 4, levels.join());
  assert.ok(
    levels.every((db, i) => db < (levels[i - 1] ?? db) + 6),
    levels.join(),
  );

  await said.getByText('the live displays, and sound above 12 kHz.').waitFor();
  await until(page, 'audio.sampleRate === 24000');
  const [startDb, laterDb] = await fadeInDb(page);
  assert.ok(startDb < laterDb - 15, `${startDb} and ${laterDb} dB`);

  replaced['/demo/worklet.js'] = worklet;
  await button(page, 'Try everything again').click();
  await until(page, 'audio.sampleRate > 24000');
  await page.getByText('Loading the network').waitFor();
  assert.equal(await said.innerText(), '');
  await close();
});

test('an engine that cannot start, or that fails as it plays, says so, and Play tries again', async () => {
  const worklet = readFileSync('dist/web/worklet.js', 'utf8');
  const { page, errors, close } = await openPage(browser, slowServer.url, { record: true });
  replaced['/demo/worklet.js'] = `{
    const { Instance } = WebAssembly;
    WebAssembly.Instance = function () {
      WebAssembly.Instance = Instance;
      throw new RangeError('out of memory');
    };
    const now = Date.now;
    Date.now = () => (currentTime > 1.5 ? undefined.trap : now());
  }${worklet}`;
  await button(page, 'Play').click();
  await page
    .getByRole('alert')
    .getByText(/could not start.*out of memory/)
    .waitFor();
  await button(page, 'Play').click();
  await page.getByRole('alert').getByText('The sound was interrupted').waitFor();
  replaced['/demo/worklet.js'] = worklet;
  await page.evaluate('window.failed = audio');
  await button(page, 'Play').click();
  await until(page, 'audio !== failed');
  await fadesUpSlowly(page);
  errors.splice(0, Infinity, ...errors.filter((error) => !error.includes('trap')));
  await close();
});
