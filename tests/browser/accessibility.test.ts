import { after, test } from 'node:test';
import {
  assertAccessible,
  button,
  choose,
  launch,
  meter,
  openPage,
  select,
  servePage,
} from './support.ts';

const server = await servePage();
const browser = await launch();
after(async () => {
  await browser.close();
  server.close();
});

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 360],
] as const) {
  test(`no view has an axe violation or scrolls sideways: ${colorScheme}, ${width} px`, async () => {
    const { page, close } = await openPage(browser, server.url, {
      colorScheme,
      viewport: { width, height: 800 },
    });
    await meter(page);
    for (const summary of await page.locator('summary').all()) await summary.click();
    await select(page, 'Frequency lowering', 'compression');
    await select(page, 'Listener', 'mixed');
    await button(page, 'Try it').first().waitFor();
    await page.evaluate('scrollTo(0, 0)');
    await assertAccessible(page, 'the page');
    for (const source of ['My file', 'Microphone']) {
      await choose(page, source);
      await page.evaluate('scrollTo(0, 0)');
      await assertAccessible(page, source);
    }
    for (const opener of ['Enter or import an audiogram', 'Share']) {
      await button(page, opener).click();
      await page.getByRole('dialog').waitFor();
      await assertAccessible(page, opener);
      await page.keyboard.press('Escape');
    }
    await button(page, 'Tour').click();
    await button(page, 'Next').waitFor();
    await page.evaluate('scrollTo(0, 0)');
    await assertAccessible(page, 'the tour');
    for (const view of ['embed', 'projector', 'summary', 'credits']) {
      await page.goto(`${server.url}?view=${view}#mangled`);
      await page.getByRole('main').waitFor();
      await button(page, 'Dismiss').click();
      await assertAccessible(page, view);
    }
    await close();
  });
}
