import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { TOY, toyFile } from '../web/toy-recogniser.ts';
import { assertAccessible, button, launch, meter, openPage, servePage } from './support.ts';

// No name resolves, so a request that escaped the routes below could reach no one.
const offline = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
const [server, browser] = await Promise.all([servePage(), launch(offline)]);
after(async () => {
  server.close();
  await browser.close();
});

test('the recogniser comes only on request, survives a corrupt download, and is kept', async () => {
  const { page, close } = await openPage(browser, server.url);
  const asked: string[] = [];
  let corrupt = true;
  await page.context().route(/\/recogniser\/|huggingface\.co/, async (route) => {
    const url = route.request().url();
    const body = await toyFile(url);
    if (url.startsWith('https:')) asked.push(url);
    if (corrupt && url.endsWith('.safetensors')) body.fill(7, 9000, 9001);
    await route.fulfill({ body, headers: { 'access-control-allow-origin': '*' } });
  });
  const panel = page.locator('#machine');
  const toggle = () => panel.locator('summary').click();
  const transcribed = () => panel.getByText(/^Typical hearing: it got \d+ of 50 words/).waitFor();

  await toggle();
  await panel.getByText(/1 MB from huggingface\.co/).waitFor();
  assert.deepEqual(asked, []);
  await button(page, 'Download 1 MB').click();
  assert.match(await panel.getByRole('alert').innerText(), /model.safetensors is damaged/);
  assert.ok((await meter(page)) > 0);

  corrupt = false;
  await button(page, 'Download 1 MB').click();
  await transcribed();
  assert.equal(await panel.locator('s').first().textContent(), 'She (missed)');
  await assertAccessible(page, 'the transcript');

  asked.length = 0;
  await toggle();
  await panel.locator('.recognition').waitFor({ state: 'detached' });
  await toggle();
  await button(page, 'Remove the download').click();
  await panel.getByLabel('Use a folder instead').setInputFiles(TOY);
  await transcribed();
  assert.deepEqual([asked, await page.evaluate('caches.keys()')], [[], []]);
  await close();
});
