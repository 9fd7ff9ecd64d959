// A real browser on the built page, with a recorder on its loudspeakers.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import axe from 'axe-core';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { chromiumPath } from '../../scripts/lib/browsers.ts';
import { RECORDER } from './recorder.ts';

export { servePage } from './server.ts';

/** Other tests share the processor, so only a hang should run out of time. */
const PATIENCE_MS = 120_000;

export const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

export function launch(...args: string[]) {
  // Drawing through an emulated GPU would take half a core.
  const drawing = args.includes('--enable-unsafe-webgpu') ? [] : ['--disable-gpu'];
  return chromium.launch({ executablePath: chromiumPath(), args: [...QUIET, ...drawing, ...args] });
}

export type Browser = Awaited<ReturnType<typeof launch>>;

/** `close` fails the test if the page threw or logged an error. */
export async function openPage(
  browser: Browser,
  url: string,
  { record = false, ...options }: BrowserContextOptions & { record?: boolean } = {},
) {
  const context = await browser.newContext({
    serviceWorkers: 'block',
    reducedMotion: 'reduce',
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  if (record) await page.addInitScript(RECORDER);
  await page.goto(url);
  await page.getByRole('heading', { name: 'Earshot' }).or(page.locator('iframe')).first().waitFor();
  const close = async () => {
    await context.close();
    assert.deepEqual(errors, []);
  };
  return { page, errors, close };
}

/** The first true answer. */
export async function eventually<T>(what: string, ask: () => T | Promise<T>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`Gave up waiting for ${what}`);
}

/** A page or frame in any engine. */
export interface Scriptable {
  evaluate(expression: string): Promise<unknown>;
}

/** In place of Playwright's `waitForFunction`, whose `eval` the pages' policy refuses. */
export const until = (page: Scriptable, expression: string) =>
  eventually(expression, () => page.evaluate(expression));

const START_RECORDING = `window.audio && (
  recorded = [[], []], audio.recordFromFrame = audio.currentTime * audio.sampleRate, audio.sampleRate)`;

/** The next `seconds` of sound, after letting `settleSeconds` of it pass. */
export async function record(page: Scriptable, seconds: number, settleSeconds = 0) {
  const rateHz = Number(await until(page, START_RECORDING));
  const [from, to] = [
    Math.round(settleSeconds * rateHz),
    Math.round((settleSeconds + seconds) * rateHz),
  ];
  await until(page, `window.recorded[0].length >= ${to}`);
  const json = await page.evaluate(
    `JSON.stringify(window.recorded.map((ear) => ear.slice(${from}, ${to})))`,
  );
  return {
    rateHz,
    channels: (JSON.parse(String(json)) as number[][]).map((ear) => Float32Array.from(ear)),
  };
}

/** The left ear's level in the quarter second from its first sound, and a second later. */
export async function fadeInDb(page: Scriptable): Promise<[number, number]> {
  return (await until(
    page,
    `window.audio && (() => {
      const [x] = recorded, start = x.findIndex(Boolean), span = Math.round(audio.sampleRate / 4);
      if (start < 0 || x.length < start + 5 * span) return;
      return [start, start + 4 * span].map((from) =>
        10 * Math.log10(x.slice(from, from + span).reduce((sum, y) => sum + y * y, 0) / span));
    })()`,
  )) as [number, number];
}

/** The chosen mode's prediction, once it is that of the present settings. */
export async function meter(page: Scriptable): Promise<number> {
  const reading = "document.querySelector('[role=meter][aria-busy=false]')?.ariaValueNow";
  return Number(await until(page, reading));
}

export async function assertAccessible(page: Page, where: string): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ rules: { "target-size": { enabled: true } } })',
  );
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${where}, ${id}: ${html}`)),
    [],
  );
  assert.equal(
    await page.evaluate('document.documentElement.scrollWidth'),
    page.viewportSize()?.width,
    `${where} scrolls sideways`,
  );
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const choose = (page: Page, name: string) =>
  page.getByRole('radio', { name, exact: true }).first().check();
export const select = (page: Page, name: string, value: string) =>
  page.getByRole('combobox', { name, exact: true }).selectOption(value);
export const slide = (page: Page, name: string, value: number) =>
  page.getByRole('slider', { name, exact: true }).fill(String(value));

export const value = (page: Page, name: string) =>
  page.getByRole('combobox', { name, exact: true }).inputValue();
