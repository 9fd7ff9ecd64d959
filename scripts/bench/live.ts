// A minute in headless Chromium with the network, the aids and the simulator on, while settings
// change: counts underruns, and times the meter.
import {
  button,
  choose,
  launch,
  meter,
  openPage,
  select,
  servePage,
  slide,
  until,
} from '../../tests/browser/support.ts';

const server = await servePage();
const browser = await launch();
const { page, close } = await openPage(browser, server.url, { reducedMotion: 'no-preference' });
await page.evaluate(
  'window.AudioContext = class extends AudioContext { constructor(options) { super(options); window.audio = this; } }; 0',
);
await button(page, 'Play').click();
await until(page, 'window.audio.currentTime > 0.2');
console.log(`${(server.sent.bytes / 1000).toFixed(0)} kB before the first sound`);
await choose(page, 'With hearing aids');
await select(page, 'Denoiser', 'neural');
await select(page, 'Fitting', 'camfit');
await page.getByText('Running on').waitFor();
await meter(page);

const listeners = ['N1', 'S2', 'N4', 'mixed', 'one-deaf-ear', 'N2', 'man-80'];
const scenes = ['classroom', 'street', 'dinner', 'cafe'];
const changes = [
  (turn: number) => select(page, 'Listener', listeners[turn % listeners.length] ?? 'N3'),
  (turn: number) => slide(page, 'Signal-to-noise ratio (SNR)', turn - 3),
  (turn: number) => select(page, 'Scene', scenes[turn % scenes.length] ?? 'cafe'),
  (turn: number) => slide(page, 'Direction', 10 * turn + 10),
];
const waits: number[] = [];
let late = 0;
for (const started = performance.now(); performance.now() - started < 60_000;) {
  const changed = performance.now();
  await changes[waits.length % changes.length]?.(Math.floor(waits.length / changes.length));
  await meter(page);
  waits.push(performance.now() - changed);
  late += await page.getByText('not keeping up').count();
  await page.waitForTimeout(500);
}
const { events, seconds } = await page.evaluate<{ events: number; seconds: number }>(
  '({ events: audio.playbackStats.underrunEvents, seconds: audio.playbackStats.totalDuration })',
);
waits.sort((a, b) => a - b);
console.log(
  `${events} underruns in ${seconds.toFixed(0)} s, with ${waits.length} changes; the network was late at ${late} of them`,
);
console.log(
  `The meter answered in ${waits[waits.length >> 1]?.toFixed(0)} ms (median), and ${waits.at(-1)?.toFixed(0)} ms at worst`,
);
await close();
await browser.close();
server.close();
