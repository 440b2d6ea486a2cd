import type { Page } from '@playwright/test';
import { expectSound } from './support/axe.ts';
import { expect, ranking, test } from './support/fixtures.ts';
import type { Server } from './support/server.ts';

const SCREENS = [
  { name: 'laptop, light', viewport: { width: 1366, height: 768 }, colorScheme: 'light' },
  { name: 'phone, dark', viewport: { width: 390, height: 664 }, colorScheme: 'dark' },
  { name: 'phone, light', viewport: { width: 390, height: 664 }, colorScheme: 'light' },
] as const;

test.use({ seed: 'upload' });

/** What the navigation leads to, from each of its places. */
async function listedPages(page: Page): Promise<Set<string>> {
  await page.goto('/');
  await expect(ranking(page)).toBeVisible();
  const links = page.getByRole('banner').getByRole('navigation').getByRole('link');
  const found = new Set<string>();
  for (const place of await page
    .getByRole('navigation', { name: 'Places' })
    .getByRole('link')
    .all()) {
    await place.click();
    await expect(place).toHaveAttribute('aria-current');
    const addresses = await links.evaluateAll((all) => all.map((it) => it.getAttribute('href')!));
    addresses.filter((it) => it.startsWith('#')).forEach((address) => found.add(address));
  }
  return found;
}

/** The pages of one chip, scheme, result, job and upload, each with all that it can show. */
async function detailPages(server: Server): Promise<string[]> {
  const result = await server.figure({ scheme: 'spix', implementation: 'ref', target: 'msp430' });
  const jobs: { id: string; kind: string; title: string }[] = await server.get('jobs');
  const job = jobs.find(({ kind, title }) => kind === 'measure' && /spix/i.test(title))!;
  const [upload] = await server.get('uploads');
  return [
    '#/chips/nrf52840',
    '#/scheme/spix?device=msp430',
    `#/result/${result.id}`,
    `#/jobs/${job.id}`,
    `#/uploads/${upload.id}`,
  ];
}

/** Runs in the page: the controls that refuse the focus, or are out of sight once they have it. */
const outOfReach = () =>
  [...document.querySelectorAll<HTMLElement>('a[href], button, input, select, summary, textarea')]
    .filter((control) => control.checkVisibility() && !control.matches(':disabled'))
    .filter((control) => {
      control.focus();
      const { left, right, top, bottom } = control.getBoundingClientRect();
      const isInSight = right > 0 && left < innerWidth && bottom > 0 && top < innerHeight;
      return document.activeElement !== control || !isInSight;
    })
    .map((control) => control.outerHTML.slice(0, 200));

for (const { name, ...screen } of SCREENS) {
  test.describe(name, () => {
    test.use(screen);

    test('the first screen has results above the fold', async ({ page }) => {
      await page.goto('/');
      await expect(
        ranking(page)
          .getByRole('link', { name: / cycles/ })
          .nth(2),
      ).toBeInViewport({ ratio: 0.9 });
    });

    test('no page has a finding, or anything out of reach', async ({ page, server }) => {
      const listed = await listedPages(page);
      for (const address of [...listed, ...(await detailPages(server))]) {
        // The document is kept, and with it axe; so the last page must be seen to leave.
        const before = await page.getByRole('heading', { level: 1 }).elementHandle();
        await page.goto(`/${address}`);
        await before!.waitForElementState('hidden');
        await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
        await expect(page.locator('[aria-busy]')).toHaveCount(0);
        await expectSound(page);
        expect.soft(await page.evaluate(outOfReach), address).toEqual([]);
      }
    });
  });
}

test('the keyboard skips to the content and switches the theme, which is kept', async ({
  page,
}) => {
  await page.goto('/');
  await expect(ranking(page)).toBeVisible();
  for (const key of ['Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
  await expect(page.getByLabel('Kind')).toBeFocused();

  await page.getByRole('button', { name: 'Switch to the dark theme' }).press('Enter');
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(17, 22, 24)');
});
