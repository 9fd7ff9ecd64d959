// In Chromium: from a key press on a wheel until a tone has moved half of the 3 dB step.
import { launch, record, until } from '../../tests/browser/support.ts';
import {
  openStudy,
  press,
  setLevel,
  tabTo,
  toneStudy,
  wheel,
} from '../../tests/browser/trial-support.ts';
import { serve } from '../../tests/web/trial/support.ts';
import { percentile } from './trial-figures.ts';

const PRESSES = 20;

const WATCH = `addEventListener('keydown', (event) => {
  window.pressedAt = audio.currentTime - (performance.now() - event.timeStamp) / 1000;
}, true)`;

/** Milliseconds on the sound's own clock, once there is enough of it. */
const HEARD = `(() => {
  const [x] = recorded, rate = audio.sampleRate, span = Math.round(rate / 1000);
  const pressed = Math.round(pressedAt * rate) - (recordedUntilFrame - x.length);
  if (x.length < pressed + 0.25 * rate) return;
  const peakDb = (ms) => 20 * Math.log10(Math.max(...x.slice(pressed + ms * span, pressed + (ms + 1) * span)));
  const ms = Array.from({ length: 240 }, (_, i) => i).find((i) => Math.abs(peakDb(i) - peakDb(-2)) > 1.5);
  return [((ms ?? Infinity) * span * 1000) / rate];
})()`;

export async function timeControls(): Promise<void> {
  const server = await serve(await toneStudy(3));
  const browser = await launch();
  const { page, close } = await openStudy(browser, server.url, { record: true });
  await press(page, 'I agree to take part');
  await setLevel(page);
  await wheel(page, 'Loudness').waitFor();
  await press(page, 'Play');
  await tabTo(wheel(page, 'Loudness'));
  await page.evaluate(WATCH);
  await record(page, 0.1, 2);
  const delaysMs: number[] = [];
  for (let i = 0; i < PRESSES; i++) {
    await record(page, 0.05);
    await page.keyboard.press(i % 2 ? 'ArrowDown' : 'ArrowUp');
    delaysMs.push(...((await until(page, HEARD)) as number[]));
  }
  const deviceMs = await page.evaluate<number>('1000 * (audio.baseLatency + audio.outputLatency)');
  console.log(
    `Control: heard after ${percentile(delaysMs, 0.5)} ms (median of ${PRESSES}), ${percentile(delaysMs, 1)} ms at worst; this browser's output adds ${deviceMs.toFixed(0)} ms`,
  );
  await close();
  await browser.close();
  await server.stop();
}
