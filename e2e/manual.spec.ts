import { expectSound } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';

test.use({ seed: 'empty' });

test('the manual is searched with no other host, and shares the theme', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Switch to the dark theme' }).click();
  await page.getByRole('link', { name: 'Manual' }).click();
  await expect(page.locator('body')).toHaveAttribute('data-theme', 'dark');

  await page.getByRole('textbox', { name: 'Search' }).fill('pareto');
  await page.keyboard.press('Enter');
  await page.locator('#search-results').getByRole('link', { name: 'The dashboard' }).click();
  await expect(page.getByRole('img', { name: 'The Compare page' })).not.toHaveJSProperty(
    'naturalWidth',
    0,
  );
  await page.getByRole('link', { name: 'Back to the dashboard' }).click();
  await expect(page.getByRole('navigation', { name: 'Places' })).toBeVisible();
});

test('a page, a failure and an earlier address lead into the manual', async ({ page }) => {
  await page.goto('/#/vectors');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'x.rsp', mimeType: 'text/plain', buffer: Buffer.from([0, 1, 2]) });
  await expectSound(page);
  const opened = page.waitForEvent('popup');
  await page.getByRole('link', { name: 'Help', exact: true }).click();
  await expect((await opened).getByRole('heading', { name: 'Vector files' })).toBeVisible();

  await page.getByRole('link', { name: 'How this page works' }).click();
  await expect(page.getByRole('heading', { name: 'Run test vectors' })).toBeVisible();

  await page.goto('/#/manual/risc-v');
  await expect(page).toHaveURL(/\/manual\/explanations\/risc-v\.html$/);
});
