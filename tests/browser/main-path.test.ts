// One test body, in each engine. SCREENSHOTS names a folder for a picture from each.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { type EngineName, ENGINES, whyMissing } from '../../scripts/lib/browsers.ts';
import { readAudio } from '../../web/node/audio/file.ts';
import { bandsDb, left, levelDb } from '../web/support.ts';
import { openTab, type Tab } from './engines.ts';
import { RECORDER } from './recorder.ts';
import { reportingPolicy, servePage } from './server.ts';
import { eventually, fadeInDb, meter, record, until } from './support.ts';

const WATCH_ERRORS = `{
  window.errors = [];
  addEventListener('error', ({ message }) => errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
}`;

const run = (tab: Tab, statements: string) => tab.evaluate(`(() => { ${statements} })()`);
async function chooseMode(tab: Tab, mode: string): Promise<void> {
  await tab.click(`#${mode}-name`);
  await until(tab, `!!document.querySelector(':checked + #${mode}-name')`);
}

const select = (tab: Tab, label: string, value: string) =>
  run(
    tab,
    `const select = [...document.querySelectorAll('select')].find((one) => one.labels[0].textContent.startsWith('${label}'));
    select.value = '${value}';
    select.dispatchEvent(new Event('change'));`,
  );

async function hear(tab: Tab, settleSeconds: number) {
  const sound = await record(tab, 4, settleSeconds);
  const [low = 0, , , high = 0] = bandsDb(left(sound), sound.rateHz, [400, 800, 1600, 3200]);
  return { db: levelDb(left(sound)), tilt: high - low, words: await meter(tab) };
}

for (const name of Object.keys(ENGINES) as EngineName[]) {
  const missing = name === 'Chromium' ? undefined : whyMissing(name);
  const skip = !process.env.EARSHOT_ALL_BROWSERS && missing;
  test(
    `in ${name}, Play starts quietly, the modes differ in sound and on the meter, and a network runs`,
    { skip },
    async (t) => {
      assert.equal(missing, undefined);
      const server = await servePage(reportingPolicy());
      t.after(server.close);
      const tab = await openTab(name, t);
      await tab.goto(server.url);
      await until(tab, '!!document.querySelector(".play")');
      // Each engine has its own rule for trimming MP3. Loops of other lengths would line up
      // differently, which moves the meter by several points and the captions by 50 ms.
      const cafe = await readAudio('web/sounds/cafe.mp3');
      const decodedFrames = await tab.evaluate(`fetch('sounds/cafe.mp3')
        .then((response) => response.arrayBuffer())
        .then((bytes) => new OfflineAudioContext(1, 1, ${cafe.rateHz}).decodeAudioData(bytes))
        .then(({ length }) => length)`);
      assert.equal(decodedFrames, left(cafe).length);
      await run(tab, WATCH_ERRORS + RECORDER);
      await tab.click('.play');
      const [startDb, laterDb] = await fadeInDb(tab);
      assert.ok(startDb < -50 && laterDb > -45, `${startDb} and ${laterDb} dB`);

      const typical = await hear(tab, 0.2);
      await chooseMode(tab, 'loss');
      const loss = await hear(tab, 1.5);
      await chooseMode(tab, 'aided');
      const aided = await hear(tab, 1.5);
      const all = JSON.stringify({ typical, loss, aided });
      t.diagnostic(all);
      assert.ok(Math.abs(typical.db + 31) < 3, all);
      assert.ok(loss.db < typical.db - 15 && loss.tilt < typical.tilt - 10, all);
      assert.ok(
        aided.db > loss.db + 10 && aided.db < typical.db + 6 && aided.tilt > loss.tilt + 10,
        all,
      );
      assert.ok(
        typical.words >= 95 && typical.words > aided.words && aided.words > loss.words,
        all,
      );
      assert.equal(await tab.evaluate('document.querySelector(".advice").textContent'), '');

      await select(tab, 'Denoiser', 'monaural');
      await select(tab, 'Run the network on', 'wasm');
      // Until the network's answers are what is heard, the page adds that it is not keeping up.
      await until(tab, '/^Running on WebAssembly\\.$/m.test(document.body.innerText)');
      await until(tab, '/turning the sound down by [1-9]/.test(document.body.innerText)');
      const denoised = await meter(tab);
      assert.ok(denoised > loss.words, `${denoised}% with the network`);
      assert.ok(levelDb(left(await record(tab, 1))) > loss.db - 10);
      const { SCREENSHOTS } = process.env;
      if (SCREENSHOTS) writeFileSync(join(SCREENSHOTS, `${name}.png`), await tab.screenshot());

      assert.deepEqual(await tab.evaluate('errors'), []);
      assert.equal(await tab.evaluate('document.querySelector(".notices").textContent'), '');
      assert.deepEqual(server.violations, []);
      // The policy is in force, and a breach would have been heard of.
      await run(tab, 'document.body.append(Object.assign(new Image(), { src: "data:," }))');
      await eventually('a report', () => server.violations.join().includes('img-src'));
    },
  );
}
