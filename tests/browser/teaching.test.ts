import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { readAudio } from '../../web/node/audio/file.ts';
import { left, levelDb } from '../web/support.ts';
import { reportingPolicy } from './server.ts';
import {
  button,
  choose,
  launch,
  meter,
  openPage,
  record,
  select,
  servePage,
  slide,
  value,
  until,
} from './support.ts';

const hostPages: Record<string, string> = {};
const server = await servePage({}, hostPages);
const browser = await launch();
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
after(async () => {
  await browser.close();
  server.close();
});

const threshold = (page: Page, ear: string, hz: string) =>
  page.getByRole('slider', { name: `${ear}, threshold at ${hz} Hz` });

test('the tour plays its story, and gives the settings back', async () => {
  const { page, close } = await openPage(browser, server.url, { record: true });
  await select(page, 'Listener', 'S2');
  await button(page, 'Tour').click();
  assert.ok(levelDb(left(await record(page, 1, 1))) > -45);
  const scores = [await meter(page)];
  while (await button(page, 'Next').isVisible()) {
    await button(page, 'Next').click();
    scores.push(await meter(page));
  }
  const [
    typical = 0,
    loss = 0,
    louder,
    aids = 0,
    cafe = 0,
    cafeAided = 0,
    classroom = 0,
    remote = 0,
  ] = scores;
  assert.ok(
    typical > aids &&
      aids > loss &&
      louder === loss &&
      cafe > cafeAided &&
      aids > cafeAided &&
      remote > classroom + 20,
    scores.join(),
  );
  await button(page, 'End the tour').click();
  assert.deepEqual([await value(page, 'Listener'), await value(page, 'Scene')], ['S2', 'cafe']);
  await close();
});

test('on a phone, a paper audiogram becomes a link that restores everything', async () => {
  const { page, close } = await openPage(browser, server.url, PHONE);
  await button(page, 'Enter or import an audiogram').tap();
  const paper = {
    '500': ['20', '35'],
    '1,000': ['30', '45'],
    '2,000': ['45', '60'],
    '4,000': ['60', '90 NR'],
  };
  for (const [hz, [right = '', leftEar = '']] of Object.entries(paper)) {
    await page.getByLabel(`Right ○ at ${hz} Hz`).fill(right);
    await page.getByLabel(`Left ✕ at ${hz} Hz`).fill(leftEar);
  }
  await button(page, 'Use these thresholds').tap();
  await page.getByText(/no response at 4000 Hz/).waitFor();
  await button(page, 'Dismiss').tap();
  await select(page, 'Scene', 'dinner');
  await slide(page, 'Distance', 2);
  await choose(page, 'With hearing aids');
  await page
    .getByRole('slider', { name: 'Right ear, gain for medium speech at 1,000 Hz' })
    .press('ArrowUp');
  const words = await meter(page);
  assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360);

  await button(page, 'Share').tap();
  await page.getByRole('img', { name: 'QR code' }).waitFor();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  assert.equal(new URL(link).search, '');
  const other = await openPage(browser, link);
  assert.equal(await meter(other.page), words);
  assert.deepEqual(
    [await value(other.page, 'Scene'), await value(other.page, 'Fitting')],
    ['dinner', ''],
  );
  await choose(other.page, 'Left');
  assert.equal(
    await threshold(other.page, 'Left ear', '2,000').getAttribute('aria-valuenow'),
    '60',
  );
  await other.close();
  await close();
});

test('an import offers a choice, and a failed one leaves the audiogram as it was', async () => {
  const { page, close } = await openPage(browser, server.url);
  const bring = (content: string) =>
    page
      .getByLabel('Choose an audiogram file')
      .setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from(content) });
  await button(page, 'Enter or import an audiogram').click();
  await bring('Ear,500,1000,2000\nLeft,10,<img src=x>,30\nRight,10,20,30');
  await page.getByRole('dialog').getByRole('alert').getByText('<img src=x>').waitFor();
  assert.equal(await page.locator('#listener select').first().inputValue(), 'N3');
  await bring(
    'Date,Ear,500,1000,2000\n2020-01-05,Left,10,20,30\n2020-01-05,Right,10,20,30\n2024-03-20,Left,40,50,65\n2024-03-20,Right,40,50,65',
  );
  await page.getByLabel('Which one?').selectOption({ label: '2020-01-05' });
  await button(page, 'Use this one').click();
  assert.equal(await threshold(page, 'Both ears', '2,000').getAttribute('aria-valuenow'), '30');
  await select(page, 'Listener', 'N1');
  await threshold(page, 'Both ears', '2,000').press('ArrowDown');
  assert.equal(await value(page, 'Listener'), 'dragged');
  await select(page, 'Listener', 'own');
  assert.equal(await threshold(page, 'Both ears', '2,000').getAttribute('aria-valuenow'), '30');
  await close();
});

test('dragging a threshold down lowers the prediction', async () => {
  const { page, close } = await openPage(browser, server.url);
  await select(page, 'Listener', 'N1');
  await choose(page, 'Hearing loss');
  const before = await meter(page);
  const point = threshold(page, 'Both ears', '2,000');
  await point.hover();
  const { x = 0, y = 0 } = (await point.boundingBox()) ?? {};
  await page.mouse.down();
  await page.mouse.move(x, y + 170, { steps: 5 });
  await page.mouse.up();
  assert.ok(Number(await point.getAttribute('aria-valuenow')) > 50);
  assert.ok((await meter(page)) < before);
  await close();
});

test('a mangled or newer link opens with defaults, and says what it dropped', async () => {
  const { page, close } = await openPage(browser, `${server.url}#v=99&scene=street`);
  await page.getByRole('alert').getByText('newer Earshot').waitFor();
  assert.equal(await value(page, 'Scene'), 'cafe');
  await page.goto(`${server.url}#v=1&scene=street&listener=~broken`);
  await page
    .getByRole('alert')
    .getByText(/dropped.*audiogram/)
    .waitFor();
  assert.deepEqual([await value(page, 'Scene'), await value(page, 'Listener')], ['street', 'N3']);
  await close();
});

test('a pasted link is not written over before a busy page hears of it', async () => {
  const { page, close } = await openPage(browser, server.url);
  await page.evaluate(`{
    document.querySelector('#loss-name').click();
    history.pushState(null, '', '#v=1&scene=street&listener=~broken');
    setTimeout(() => dispatchEvent(new Event('hashchange')), 1000);
  }`);
  await page.getByRole('alert').getByText('dropped').waitFor();
  assert.equal(await value(page, 'Scene'), 'street');
  await close();
});

test('the embed code plays inside another page, and the sound can be saved', async () => {
  const { page, close } = await openPage(browser, server.url);
  await select(page, 'Listener', 'S3');
  await button(page, 'Share').click();
  await page.getByRole('img', { name: 'QR code' }).waitFor();
  hostPages['/lesson.html'] =
    `<link rel="icon" href="data:,">${await page.getByLabel('Embed it in a page').inputValue()}`;
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save this sound as WAV').click(),
  ]);
  const sound = await readAudio(await saved.path());
  assert.ok(
    sound.channels.length === 2 &&
      left(sound).length > 15 * sound.rateHz &&
      Math.abs(levelDb(left(sound)) + 25) < 1.5,
  );

  const host = await openPage(browser, new URL('/lesson.html', server.url).href, { record: true });
  const frame = host.page.frameLocator('iframe');
  assert.equal(await frame.getByRole('combobox', { name: 'Listener' }).inputValue(), 'S3');
  await frame.getByRole('button', { name: 'Play' }).click();
  await until(
    host.page.frames()[1] ?? host.page,
    'window.recorded[0].some((x) => Math.abs(x) > 0.01)',
  );
  await host.close();
  await close();
});

test('after one visit it works offline, under a strict content policy, with no other host', async (t) => {
  const own = await servePage(reportingPolicy());
  t.after(own.close);
  const { page, close } = await openPage(browser, own.url, { serviceWorkers: 'allow' });
  const hosts = new Set<string>();
  page.context().on('request', (request) => hosts.add(new URL(request.url()).hostname));
  await button(page, 'Play').click();
  const stored = () =>
    page.evaluate<boolean>('caches.match("sounds/talker-lower.mp3").then(Boolean)');
  while (!(await stored())) await page.waitForTimeout(200);
  own.close();

  await page.reload();
  await select(page, 'Scene', 'street');
  await button(page, 'Play').click();
  await page.getByText('Shall we catch').waitFor();
  assert.ok((await meter(page)) > 90);
  assert.deepEqual([[...hosts], own.violations], [['127.0.0.1'], []]);
  await close();
});

test('the exercise plays one sentence, and sets the score beside the prediction', async () => {
  const { page, close } = await openPage(browser, server.url);
  await button(page, 'Play').click();
  await button(page, 'Hear a sentence').click();
  await button(page, 'Play').waitFor();
  assert.equal(await page.locator('.caption').innerText(), '');
  await page.getByLabel('What you heard', { exact: true }).fill('the fox slept under a big edge');
  await button(page, 'Check').click();
  await page.getByText('You got 5 of 7 words').waitFor();
  assert.match(
    await page.locator('#exercise tbody').innerText(),
    new RegExp(`Typical hearing\\s+1\\s+71%\\s+${await meter(page)}%`),
  );
  await close();
});

test('optimising raises the prediction, can be cancelled, and leaves the other fitting alone', async () => {
  const { page, close } = await openPage(browser, server.url);
  await select(page, 'Listener', 'N4');
  await choose(page, 'With hearing aids');
  const before = await meter(page);
  await button(page, 'Optimise for this scene').click();
  await button(page, 'Cancel').click();
  await button(page, 'Optimise for this scene').waitFor();
  assert.deepEqual([await value(page, 'Fitting'), await meter(page)], ['nal-r', before]);
  await button(page, 'Optimise for this scene').click();
  await page.getByText('The prediction went from').waitFor();
  assert.ok((await meter(page)) > before);
  await choose(page, 'Fitting B');
  assert.equal(await value(page, 'Fitting'), 'camfit');
  await close();
});

test('the projector view follows the keyboard, and the summary prints on one page', async () => {
  const { page, close } = await openPage(browser, server.url);
  await button(page, 'Projector').click();
  await button(page, 'Leave the projector view').waitFor();
  await meter(page);
  for (const key of ['2', 's', 'l', 'p']) await page.keyboard.press(key);
  await button(page, 'Pause').waitFor();
  assert.ok(await page.getByRole('radio', { name: 'Hearing loss' }).isChecked());
  assert.deepEqual([await value(page, 'Scene'), await value(page, 'Listener')], ['street', 'N4']);
  for (const key of ['p', 'Escape']) await page.keyboard.press(key);
  await button(page, 'Summary').click();
  await page.locator('button:enabled', { hasText: 'Print' }).waitFor({ timeout: 90_000 });
  assert.equal(
    (await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g)?.length,
    1,
  );
  await close();
});
