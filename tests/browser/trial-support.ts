// A participant who has only a keyboard.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { writeWav } from '../../web/node/audio/file.ts';
import { tone } from '../web/support.ts';
import { LEVEL, studyWith } from '../web/trial/support.ts';
import { RECORDER_PATH, RECORDER_WORKLET } from './recorder.ts';
import { type Browser, button, openPage } from './support.ts';

export async function tabTo(target: Locator): Promise<void> {
  await target.waitFor();
  for (let tabs = 0; !(await target.evaluate((element) => element.matches(':focus'))); tabs++) {
    assert.ok(tabs < 80, `The keyboard does not reach ${String(target)}`);
    await target.page().keyboard.press('Tab');
  }
}

export async function press(page: Page, name: string): Promise<void> {
  await tabTo(button(page, name));
  await page.keyboard.press('Enter');
}

export async function keys(target: Locator, ...names: string[]): Promise<void> {
  await tabTo(target);
  for (const name of names) await target.page().keyboard.press(name);
}

export async function typeInto(target: Locator, text: string): Promise<void> {
  await tabTo(target);
  await target.page().keyboard.type(text);
}

export const shows = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
export const wheel = (page: Page, name: string) => page.getByRole('slider', { name, exact: true });

/** A reverse proxy that adds the recorder's file, so that the study's own policy can stay in force. */
async function withRecorder(address: string) {
  const url = new URL(address);
  const { hostname, port } = url;
  const proxy = createServer((request, response) => {
    const { url: path, method, headers } = request;
    if (path === RECORDER_PATH)
      return void response.setHeader('content-type', 'text/javascript').end(RECORDER_WORKLET);
    const onward = forward({ hostname, port, path, method, headers, agent: false }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    request.pipe(onward).on('error', () => response.destroy());
  });
  await once(proxy.listen(0, hostname).unref(), 'listening');
  url.port = String((proxy.address() as AddressInfo).port);
  return { url: url.href, close: () => void proxy.close() };
}

/** `close` lets the browser's own reports of failed requests pass. */
export async function openStudy(
  browser: Browser,
  url: string,
  options?: Parameters<typeof openPage>[2],
) {
  const proxy = options?.record ? await withRecorder(url) : undefined;
  const { page, errors, close } = await openPage(browser, proxy?.url ?? url, options);
  const closeQuietly = () => {
    errors.splice(
      0,
      Infinity,
      ...errors.filter((error) => !error.startsWith('Failed to load resource')),
    );
    return close().finally(proxy?.close);
  };
  return { page, close: closeQuietly };
}

export async function setLevel(page: Page): Promise<void> {
  await press(page, 'I have taken them out');
  await press(page, 'Play');
  await press(page, 'This is comfortable');
}

/** Wheels on a steady 1 kHz tone, which shows any change of gain at once. */
export async function toneStudy(stepDb: number) {
  const flat = { frequenciesHz: [1000], gainsDb: [20] };
  const fitting = { left: flat, right: flat };
  const steps = [
    LEVEL[0] ?? {},
    { type: 'level', fitting },
    { type: 'goldilocks', start: fitting, stepDb },
  ];
  const study = studyWith(steps, { scenes: { quiet: { file: 'tone.wav' } } });
  await writeWav(join(study.folder, 'tone.wav'), tone(1000, 48000, 50));
  return study;
}
