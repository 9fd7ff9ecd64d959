import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { choose, launch, meter, openPage, select, servePage } from './support.ts';

const [server, browser] = await Promise.all([servePage(), launch()]);
after(async () => {
  server.close();
  await browser.close();
});

test('the quality meter shows what lowering costs, and the details agree with the meters', async () => {
  const { page, close } = await openPage(browser, server.url);
  page.setDefaultTimeout(120_000);
  const quality = async () =>
    Number(
      await page.locator('.quality [role=meter][aria-busy=false]').getAttribute('aria-valuenow'),
    );
  await choose(page, 'With hearing aids');
  const plain = await quality();
  await page.getByText('Loudness: comfortable').waitFor();
  for (const summary of await page.locator('summary').all()) await summary.click();
  await select(page, 'Frequency lowering', 'compression');
  const change = await page.getByText(/^Frequency lowering: −\d/).textContent();
  const lowered = await quality();
  assert.equal(change?.trim(), `Frequency lowering: −${plain - lowered}.`);

  await page.locator('.details[aria-busy=false]').waitFor();
  const values = await page.locator('.measure-tables td').allTextContents();
  assert.ok(
    values.length > 20 && values.every((value) => /^−?[\d,.]+$/.test(value)),
    values.join(),
  );
  const hasqi = await page.getByRole('row', { name: 'HASQI v2' }).getByRole('cell').textContent();
  assert.equal(Math.round(100 * Number(hasqi)), lowered);
  const curve = await page.locator('polyline.curve-aided').getAttribute('aria-label');
  assert.ok(curve?.includes(` ${await meter(page)}% at +5 dB`), `${curve}`);
  await close();
});
