// How long the page keeps a user waiting, in headless Chromium, with a file of 2 s and of 10 minutes.
import { join } from 'node:path';
import {
  button,
  choose,
  launch,
  meter,
  openPage,
  select,
  servePage,
} from '../../tests/browser/support.ts';
import type { Page } from 'playwright-core';
import { folder, wavFile } from './workbench.ts';

/** Each ends when the meter has caught up. */
const STEPS: Record<string, (page: Page, file: string) => Promise<unknown>> = {
  'Open the file': async (page, file) => {
    await choose(page, 'My file');
    await page.getByLabel('Choose a sound file').setInputFiles(join(folder, file));
    await page.getByText(file).first().waitFor();
  },
  'Change the listener': (page) => select(page, 'Listener', 'N4'),
  'Change the fitting': (page) => select(page, 'Fitting', 'camfit'),
  'Optimise the fitting': async (page) => {
    await button(page, 'Optimise for this scene').click();
    await button(page, 'Cancel').waitFor();
    await button(page, 'Cancel').waitFor({ state: 'hidden' });
  },
  'Save as WAV': async (page) => {
    await button(page, 'Share').click();
    const saving = button(page, 'Save this sound as WAV').click();
    await Promise.all([page.waitForEvent('download'), saving]);
    await page.keyboard.press('Escape');
  },
  'Choose the network': (page) => select(page, 'Denoiser', 'neural'),
};

const server = await servePage();
const browser = await launch();
const waits = Object.keys(STEPS).map((name) => name.padEnd(30));
for (const seconds of [2, 600]) {
  const file = wavFile('noisy', seconds, 2);
  const { page, close } = await openPage(browser, server.url);
  await choose(page, 'With hearing aids');
  await meter(page);
  for (const [i, step] of Object.values(STEPS).entries()) {
    const started = performance.now();
    await step(page, file);
    await meter(page);
    waits[i] += ((performance.now() - started) / 1000).toFixed(2).padStart(12);
  }
  await close();
}
console.log([`${'The page, in seconds'.padEnd(39)}2 s  10 minutes`, ...waits].join('\n'));
await browser.close();
server.close();
