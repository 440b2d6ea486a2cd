import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, grouped, ranking, test } from './support/fixtures.ts';
import { FEATHERBENCH } from './support/server.ts';

test('the static export works from a folder of a plain file server', async ({ page, server }) => {
  const site = join(server.data, 'site');
  execFileSync(FEATHERBENCH, ['export', '--site', site, '--data', server.data], { stdio: 'pipe' });
  await page.context().route('**/*', (route) => {
    const { pathname } = new URL(route.request().url());
    const path = join(site, pathname.replace(/^\/lab\/bench/, '').replace(/\/$/, '/index.html'));
    const found = pathname.startsWith('/lab/bench/') && existsSync(path);
    return route.fulfill(found ? { path } : { status: 404 });
  });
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

  await page.getByRole('link', { name: 'Vectors' }).click();
  await page.getByRole('button', { name: 'Run Ascon-AEAD128' }).click();
  await expect(page.getByText('Matches the official file')).toBeVisible();
});
