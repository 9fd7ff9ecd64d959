// `earshot/web` and its examples in Chromium, from a folder where the package is installed.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { after, before, suite, test } from 'node:test';
import type { Page } from 'playwright-core';
import sirv from 'sirv';
import { build } from 'vite';
import { writeWav } from '../../web/node/audio/file.ts';
import type { EarshotOptions } from '../../web/runtime/api/web.ts';
import { type Audio, channelAt } from '../../web/runtime/audio.ts';
import { type Chain, render } from '../../web/runtime/render.ts';
import { prescribe, presetNamed } from '../../web/runtime/tables.ts';
import { RECORDER_PATH, RECORDER_WORKLET } from '../browser/recorder.ts';
import { type Browser, button, eventually, launch, openPage, record } from '../browser/support.ts';
import { core, left, levelDb, speech, tone } from '../web/support.ts';

const RATE_HZ = 16000;
const MODULE = '/node_modules/earshot/dist/web-audio/index.js';
const N3 = presetNamed(core, 'N3');

/** Renders a sound in an offline context. `script` may use `earshot` and `context` first. */
async function offline(page: Page, sound: Audio, options: EarshotOptions, script = '') {
  const json = await page.evaluate<string>(`(async () => {
    const channels = ${JSON.stringify(sound.channels.map((x) => [...x]))};
    const context = new OfflineAudioContext(2, channels[0].length, ${sound.rateHz});
    const buffer = context.createBuffer(channels.length, context.length, context.sampleRate);
    channels.forEach((samples, c) => buffer.getChannelData(c).set(samples));
    const { createEarshot } = await import('${MODULE}');
    const earshot = await createEarshot(context, ${JSON.stringify(options)});
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(earshot).connect(context.destination);
    source.start();
    ${script};
    const heard = await context.startRendering();
    return JSON.stringify([earshot.delaySeconds, [0, 1].map((c) => [...heard.getChannelData(c)])]);
  })()`);
  const [delaySeconds, ears] = JSON.parse(json) as [number, number[][]];
  const delay = Math.round(delaySeconds * sound.rateHz);
  // After the fade-in, and in step with the input.
  return ears.map((ear) => Float32Array.from(ear.slice(sound.rateHz + delay)));
}

/** The level in dBFS that the command line's renderer gives a tone at 65 dB SPL. */
async function expectedDb(hz: number, fullScaleDbSpl: number, chain: Partial<Chain>) {
  const sound = tone(hz, 48000, 0.5, 10 ** ((65 - fullScaleDbSpl) / 20));
  const pascalsPerUnit = core.dbSplToPascals(fullScaleDbSpl);
  return levelDb(left(await render(core, sound, { ...chain, pascalsPerUnit })).slice(9600, 19200));
}

/** Waits until the left ear and the right have these levels. */
async function hears(page: Page, ...expected: [number, number]): Promise<void> {
  await eventually(`${expected.join(' and ')} dBFS`, async () => {
    const { channels } = await record(page, 0.2);
    return channels.every((ear, i) => Math.abs(levelDb(ear) - expected[i]!) < 1);
  });
}

export function testInBrowser(folder: string): void {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) =>
    request.url === RECORDER_PATH
      ? response.setHeader('content-type', 'text/javascript').end(RECORDER_WORKLET)
      : files(request, response),
  );
  let browser: Browser;
  const open = (path: string, options = { record: true }) =>
    openPage(
      browser,
      `http://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`,
      options,
    );
  const openBundled = async (name: string) => {
    await build({ root: join(folder, name), base: './', configFile: false, logLevel: 'warn' });
    return open(`${name}/dist/`);
  };

  suite('in Chromium', () => {
    before(async () => {
      await once(server.listen(0, '127.0.0.1'), 'listening');
      browser = await launch();
    });
    after(async () => {
      await browser.close();
      server.close();
    });

    test('the node keeps its stated scale and delay, and matches the command line', async () => {
      const { page, close } = await open('plain/', { record: false });
      const [low, high] = [tone(300, RATE_HZ, 2.5, 0.05), tone(3000, RATE_HZ, 2.5, 0.02)];
      const tones = { rateHz: RATE_HZ, channels: [left(low), left(high)] };
      (await offline(page, tones, { fullScaleDbSpl: 100 })).forEach((ear, c) => {
        const input = channelAt(tones.channels, c).subarray(RATE_HZ);
        assert.ok(ear.every((x, i) => Math.abs(x - input[i]!) < 1e-4));
      });

      const talk = await speech(RATE_HZ, 3);
      const fullScaleDbSpl = 65 - levelDb(left(talk));
      const [heard] = await offline(page, talk, { listener: 'N3', fullScaleDbSpl, volumeDb: -6 });
      const pascalsPerUnit = core.dbSplToPascals(fullScaleDbSpl);
      const expected = left(await render(core, talk, { loss: N3, pascalsPerUnit })).slice(RATE_HZ);
      const error = heard!.map((x, i) => x * 10 ** (6 / 20) - expected[i]!);
      // The simulator's blocks fall elsewhere in the sound, which by itself changes the wave a little.
      assert.ok(levelDb(error) < levelDb(expected) - 20, `${levelDb(error) - levelDb(expected)}`);
      assert.ok(Math.abs(levelDb(heard!) + 6 - levelDb(expected.subarray(0, heard!.length))) < 0.1);
      await close();
    });

    test('the guard and the limiter act', async () => {
      const { page, close } = await open('plain/', { record: false });
      const beep = tone(2000, RATE_HZ, 3, 0.05);
      const [aided] = await offline(page, beep, { listener: 'N6', aid: 'nal-r', loss: false });
      const louderDb = levelDb(aided!) - levelDb(left(beep));
      assert.ok(louderDb > 2 && louderDb <= 6, `${louderDb} dB`);

      const [loud] = await offline(page, tone(500, RATE_HZ, 1.5, 3), { volumeDb: 20 });
      const peak = Math.max(...loud!.map(Math.abs));
      assert.ok(peak > 0.5 && peak <= 0.7, `${peak}`);

      await close();
    });

    test('a microphone on the right channel alone is muted too when it howls', async () => {
      const { page, close } = await open('plain/', { record: false });
      const howl = left(tone(440, RATE_HZ, 4, 0.8));
      const sound = { rateHz: RATE_HZ, channels: [howl.map(() => 0), howl] };
      for (const ear of await offline(page, sound, { microphone: true }))
        assert.ok(!ear.subarray(-RATE_HZ / 2).some(Boolean));
      await close();
    });

    test('a howl mutes a microphone until `unmute`, and `close` ends the sound', async () => {
      const { page, close } = await open('plain/');
      await page.getByRole('heading').click();
      await eventually("the example's own node", () => page.evaluate('!!window.audio'));
      await page.evaluate(`(async () => {
        const context = new AudioContext();
        const { createEarshot } = await import('${MODULE}');
        window.earshot = await createEarshot(context, { microphone: true });
        window.tone = new OscillatorNode(context);
        window.level = new GainNode(context, { gain: 0.4 });
        tone.connect(level).connect(earshot).connect(context.destination);
        tone.start();
        await new Promise((resolve) => earshot.addEventListener('howl', resolve));
        level.gain.value = 0.001 * Math.SQRT2;
      })()`);
      const silent = async () => !left(await record(page, 0.3)).some(Boolean);
      await eventually('silence', silent);
      await page.evaluate('earshot.unmute()');
      await hears(page, -60, -60);
      await page.evaluate('earshot.set({ volumeDb: -20 }), earshot.set({ volumeDb: undefined })');
      await hears(page, -80, -80);
      await page.evaluate('earshot.close(), earshot.unmute()');
      await eventually('silence', silent);
      await close();
    });

    test('bad input is refused with its cause', async () => {
      const { page, close } = await open('plain/', { record: false });
      const beep = tone(500, RATE_HZ, 0.01);
      const cases: [Audio, object, string, RegExp][] = [
        [beep, { listener: 'N9' }, '', /no listener "N9". Choose from/],
        [beep, { aid: { left: {}, right: {} } }, '', /The aid: left.frequenciesHz is missing/],
        [beep, { lisener: 'N3' }, '', /lisener is not an option/],
        [beep, {}, 'earshot.set({ volumeDb: 40 })', /volumeDb must be from -60 to 20/],
        [tone(500, 8000, 0.01), {}, '', /runs at 8000 Hz/],
      ];
      for (const [sound, options, script, cause] of cases)
        await assert.rejects(offline(page, sound, options, script), cause);
      await close();
    });

    test('the plain page plays a file, and changes the listener while it does', async () => {
      await writeWav(join(folder, 'tone.wav'), tone(1000, 48000, 20, 10 ** (-26 / 20)));
      const { page, close } = await open('plain/');
      await eventually('the node', () => page.evaluate('!!window.audio'));
      await page.getByLabel('A sound file').setInputFiles(join(folder, 'tone.wav'));
      await page.locator('audio').press('Space');
      await hears(page, -26, -26);
      await page.getByLabel('Listener').selectOption('N3');
      const impairedDb = await expectedDb(1000, 91, { loss: N3 });
      await hears(page, impairedDb, impairedDb);
      await close();
    });

    test('under Vite, one ear has the loss, until the aids are put in', async () => {
      const { page, close } = await openBundled('bundler');
      const ear = {
        frequenciesHz: [250, 500, 1000, 2000, 4000, 8000],
        levelsDbHl: [30, 35, 45, 50, 60, 70],
      };
      const loss = { left: ear, right: ear };
      await button(page, 'Play a tone').click();
      await hears(page, await expectedDb(1000, 100, { loss }), -35);
      await page.getByLabel('Hearing aids').check();
      const fitting = prescribe(core, 'nal-r', loss);
      await hears(page, await expectedDb(1000, 100, { loss, fitting }), -35);
      await close();
    });

    test('in jsPsych, each trial is heard with its own aid, and records it', async () => {
      const { page, close } = await openBundled('jspsych');
      await button(page, 'Start').click();
      for (const fitting of [undefined, prescribe(core, 'nal-r', N3)]) {
        const heardDb = await expectedDb(2000, 91, { loss: N3, fitting });
        await hears(page, heardDb, heardDb);
        await button(page, 'Soft').click();
      }
      const data = JSON.parse(await page.locator('pre').innerText()) as { aid?: string }[];
      assert.deepEqual(
        data.map(({ aid }) => aid),
        [undefined, null, 'nal-r'],
      );
      await close();
    });
  });
}
