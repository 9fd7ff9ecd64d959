// A real browser on the built page, with a recorder on its loudspeakers.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import axe from 'axe-core';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import sirv from 'sirv';
import { chromiumPath } from '../../scripts/lib/toolchain.ts';

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

/** Serves the page under a sub-path, as a static host would. */
export async function servePage(
  headers: Record<string, string> = {},
  extra: Record<string, string> = {},
) {
  const files = sirv('dist/web', { brotli: true, etag: true, dev: true });
  const sent = { bytes: 0 };
  const server = createServer((request, response) => {
    const before = request.socket.bytesWritten;
    response.on('finish', () => (sent.bytes += request.socket.bytesWritten - before));
    const path = request.url ?? '';
    if (extra[path])
      return void response
        .setHeader('content-type', path.endsWith('.js') ? 'text/javascript' : 'text/html')
        .end(extra[path]);
    if (!path.startsWith('/demo/')) return void response.writeHead(404).end();
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    request.url = path.slice('/demo'.length);
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/demo/`, sent, close };
}

export function launch(...args: string[]) {
  return chromium.launch({ executablePath: chromiumPath(), args: [...QUIET, ...args] });
}

const RECORDER = `
  const connect = AudioNode.prototype.connect;
  window.recorded = [[], []];
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      window.audio = this.context;
      const source = \`registerProcessor('recorder', class extends AudioWorkletProcessor {
        ears = [[], []];
        process([input]) {
          this.ears.forEach((ear, i) => ear.push(...(input[i] ?? [])));
          if (this.ears[0].length >= 2048) this.port.postMessage([this.ears.map((ear) => ear.splice(0)), currentFrame + 128]);
          return true;
        }
      })\`;
      this.context.audioWorklet.addModule(URL.createObjectURL(new Blob([source], { type: 'text/javascript' }))).then(() => {
        const recorder = new AudioWorkletNode(this.context, 'recorder', { numberOfOutputs: 0 });
        recorder.port.onmessage = ({ data: [ears, frame] }) => {
          ears.forEach((ear, i) => window.recorded[i].push(...ear));
          window.recordedUntilFrame = frame;
        };
        connect.call(this, recorder);
      });
    }
    return connect.call(this, target, ...rest);
  };`;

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

/** The next `seconds` of sound, after letting `settleSeconds` of it pass. */
export async function record(page: Page, seconds: number, settleSeconds = 0) {
  await page.waitForFunction('window.audio');
  const rateHz = await page.evaluate<number>('window.recorded = [[], []], window.audio.sampleRate');
  const [from, to] = [
    Math.round(settleSeconds * rateHz),
    Math.round((settleSeconds + seconds) * rateHz),
  ];
  await page.waitForFunction(`window.recorded[0].length >= ${to}`, undefined, { timeout: 60_000 });
  const json = await page.evaluate<string>(
    `JSON.stringify(window.recorded.map((ear) => ear.slice(${from}, ${to})))`,
  );
  return {
    rateHz,
    channels: (JSON.parse(json) as number[][]).map((ear) => Float32Array.from(ear)),
  };
}

/** The chosen mode's prediction, once it is that of the present settings. */
export async function meter(page: Page): Promise<number> {
  const reading = "document.querySelector('[role=meter][aria-busy=false]')?.ariaValueNow";
  return Number(await (await page.waitForFunction(reading)).jsonValue());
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
