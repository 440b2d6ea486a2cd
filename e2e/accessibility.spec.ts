import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, ranking, test } from './support/fixtures.ts';
import type { Server } from './support/server.ts';

const SCREENS = [
  { name: 'laptop, light', viewport: { width: 1366, height: 768 }, colorScheme: 'light' },
  { name: 'phone, dark', viewport: { width: 375, height: 667 }, colorScheme: 'dark' },
] as const;

async function expectSound(page: Page) {
  await expect(page.locator('[aria-busy]')).toHaveCount(0);
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect
    .soft(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0]!.html}`),
      page.url(),
    )
    .toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `${page.url()} scrolls sideways`).toBeLessThanOrEqual(0);
}

/** The pages of one result, job and upload, each with all that it can show. */
async function detailPages(server: Server): Promise<string[]> {
  const job = await server.measure({ scheme: 'spix/ref', targets: ['msp430'] });
  const [{ id }] = job.results;
  await server.finished((await server.post(`results/${id}/profile`)).id);
  const example = await fetch(`${server.url}/api/uploads/example.zip`);
  const upload = await server.post('uploads?name=example', await example.blob());
  await server.finished(upload.leakage_job_id);
  return [`result/${id}`, `jobs/${job.id}`, `uploads/${upload.id}`];
}

let details: string[];
test.beforeAll(async ({ server }) => {
  details = await detailPages(server);
});
test.afterAll(({ server }) => fetch(`${server.url}/api/${details.at(-1)}`, { method: 'DELETE' }));

for (const { name, ...screen } of SCREENS) {
  test.describe(name, () => {
    test.use(screen);

    test('the first screen has results above the fold', async ({ page }) => {
      await page.goto('/');
      await expect(ranking(page).getByRole('link').nth(2)).toBeInViewport({ ratio: 0.9 });
    });

    test('no page has a serious finding or scrolls sideways', async ({ page }) => {
      await page.goto('/');
      const links = page.getByRole('navigation').getByRole('link');
      await expect(links.first()).toBeVisible();
      const listed = await links.evaluateAll((all) => all.map((link) => link.getAttribute('href')));
      for (const address of [...listed, ...details.map((path) => `#/${path}`)]) {
        await page.goto('about:blank');
        await page.goto(`/${address}`);
        await page.getByRole('heading', { level: 2 }).first().waitFor();
        await expectSound(page);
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
