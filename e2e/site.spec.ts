import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hostExport } from './support/export.ts';
import { expect, grouped, ranking, test } from './support/fixtures.ts';

test.use({ seed: 'macs' });

// One test, because an export takes many seconds.
test('the field study is measured, and the static export works from a folder of a plain file server', async ({
  page,
  server,
}) => {
  const fields = page.getByRole('region', { name: 'The choice of field', exact: true });
  const measured = fields.getByLabel(/^GF\(2\^64\), 8-bit chunks: .*\(modelled\)$/);
  await page.goto('/#/macs?core=cortex-m0plus');
  const started = page.waitForResponse((answer) => answer.status() === 202);
  await fields.getByRole('button', { name: 'Measure the fields' }).click();
  await expect(measured).toBeVisible();
  await expect(fields).toContainText('The table does not fit');
  await server.finished((await (await started).json()).id);

  const site = await hostExport(page, server, test.info().outputPath('site'));
  const { cycles, source_digest } = await server.figure({ scheme: 'wage', target: 'msp430' });

  await page.goto('/lab/bench/#/compare?target=msp430');
  await expect(page.getByRole('link', { name: 'Jobs', exact: true })).toHaveCount(0);
  await expect(page.getByRole('button', { name: /^Measure/ })).toHaveCount(0);
  await expect(ranking(page).getByRole('link', { name: /^WAGE fast/ })).toHaveCount(1);
  await ranking(page)
    .getByRole('link', { name: `WAGE fast: ${grouped(cycles)} cycles` })
    .click();
  await expect(page.getByText(source_digest)).toBeVisible();

  await page.getByRole('link', { name: 'Choose' }).click();
  await expect(page.getByRole('region', { name: 'First choice' })).toContainText('Ascon-AEAD128');
  const address = await page
    .getByRole('link', { name: 'Download the source' })
    .getAttribute('href');
  expect(existsSync(join(site, address!))).toBe(true);

  await page.getByRole('link', { name: 'Papers', exact: true }).click();
  await page.getByRole('banner').getByRole('link', { name: 'MACs' }).click();
  await page.getByLabel('Chip or core').selectOption('cortex-m4');
  await expect(measured).toBeVisible();
  await expect(page.getByRole('list', { name: 'Crossovers' })).toContainText('MAC611 fast');
  await expect(page.getByRole('button', { name: /^Measure/ })).toHaveCount(0);

  await page.getByRole('link', { name: 'Manual' }).click();
  await expect(page.getByRole('heading', { name: 'The Featherbench manual' })).toBeVisible();
  await page.getByRole('link', { name: 'Back to the dashboard' }).click();

  await page.getByRole('link', { name: 'Vectors', exact: true }).click();
  await page.getByRole('button', { name: 'Run Ascon-AEAD128' }).click();
  await expect(page.getByText('Matches the official file')).toBeVisible();
});
