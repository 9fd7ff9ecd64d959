// Loads the recogniser in headless Chromium while the café plays, and has it follow changes of mode
// and noise: counts underruns, and times the transcript. Its arguments are the recogniser's folder,
// and any sound files to open afterwards.
import {
  button,
  choose,
  launch,
  openPage,
  servePage,
  slide,
  until,
} from '../../tests/browser/support.ts';
import { fail } from '../lib/shell.ts';

const folder = process.argv[2] ?? fail('Name a folder that holds openai/whisper-tiny.');
const [server, browser] = await Promise.all([servePage(), launch()]);
const { page, close } = await openPage(browser, server.url, { reducedMotion: 'no-preference' });
await page.evaluate(
  'window.AudioContext = class extends AudioContext { constructor(options) { super(options); window.audio = this; } }; 0',
);
await button(page, 'Play').click();
await until(page, 'window.audio.currentTime > 6');
const underruns = async () => Number(await page.evaluate('audio.playbackStats.underrunEvents'));
const [before, started] = [await underruns(), performance.now()];

const panel = page.locator('#machine');
await panel.locator('summary').click();
for (const change of [
  () => panel.getByLabel('Use a folder instead').setInputFiles(folder),
  () => choose(page, 'Hearing loss'),
  () => choose(page, 'With hearing aids'),
  () => slide(page, 'Signal-to-noise ratio (SNR)', 15),
  ...process.argv.slice(3).map((file) => async () => {
    await choose(page, 'My file');
    await page.getByLabel('Choose a sound file').setInputFiles(file);
  }),
]) {
  const changed = performance.now();
  await change();
  await panel.getByText('Listening…').waitFor();
  const summary = await panel.getByText(/it got \d+ of|its confidence is/).innerText();
  console.log(`${((performance.now() - changed) / 1000).toFixed(1)} s. ${summary.split('.')[0]}`);
}
const seconds = (performance.now() - started) / 1000;
console.log(`${(await underruns()) - before} underruns in ${seconds.toFixed(0)} s`);
await close();
await browser.close();
server.close();
