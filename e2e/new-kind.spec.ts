import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { hostExport } from './support/export.ts';
import { expect, grouped, ranking, test as base } from './support/fixtures.ts';
import { REPOSITORY, Server } from './support/server.ts';

/** A checkout with one more kind and one more scheme, and the site as it was built without them. */
function checkoutWithChecksum(root: string) {
  const copy = (from: string, to = from) =>
    cpSync(join(REPOSITORY, from), join(root, to), { recursive: true, preserveTimestamps: true });
  const [runner, toy] = ['firmware-runner/featherbench_runner', 'firmware-runner/tests/new_kind'];
  copy('crypto');
  copy('LICENSE');
  copy(runner);
  copy(`${toy}/checksum.py`, `${runner}/kinds/checksum.py`);
  copy(`${toy}/fletcher16`, 'crypto/fletcher16');
  for (const built of ['web', 'wasm', 'docs'])
    symlinkSync(join(REPOSITORY, built), join(root, built));
}

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  server: async ({}, use) => {
    const server = new Server();
    const root = join(server.data, 'checkout');
    checkoutWithChecksum(root);
    server.environment.PYTHONPATH = join(root, 'firmware-runner');
    await use(await server.start());
    await server.remove();
  },
});

test('a kind that the site has never heard of goes from command to chart', async ({
  page,
  server,
}) => {
  const region = (name: string) => page.getByRole('region', { name });
  const run = ['run', 'fletcher16', '--target', 'atmega128', '--message', '16,128', '--json'];
  const [short, long] = JSON.parse(server.command(...run));
  expect(long.cycles).toBeGreaterThan(short.cycles);
  const bar = ranking(page).getByRole('link', {
    name: `Fletcher-16 ref: ${grouped(long.cycles)} cycles (exact)`,
  });

  await test.step('Jobs measures it on another core', async () => {
    await page.goto('/#/jobs?targets=msp430');
    await page.getByRole('group', { name: 'Checksums' }).getByLabel('Fletcher-16').check();
    await page.getByRole('button', { name: 'Measure' }).click();
    await expect(page.getByRole('status', { name: 'Status' })).toContainText('done');
  });

  await test.step('Compare ranks it, and charts it by length and by core', async () => {
    const { cycles } = await server.figure({ implementation: 'ref', target: 'msp430' });
    await page.goto('/#/compare');
    await page.getByLabel('Kind').selectOption({ label: 'Checksums' });
    await expect(ranking(page)).toContainText('Summing 128 bytes');
    await expect(bar).toBeVisible();
    await expect(
      region('By message length').getByLabel(`${grouped(short.cycles)} cycles at 16 bytes`),
    ).toBeVisible();
    await expect(
      region('On every core').getByLabel(`Fletcher-16 ref: ${grouped(cycles)} on the MSP430`),
    ).toBeVisible();
  });

  await test.step('it has a result page', async () => {
    await bar.click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(
      'Fletcher-16 ref on the ATmega128',
    );
    await expect(page.getByRole('main')).toContainText(grouped(long.cycles));
  });

  await test.step('Choose and Energy offer it, and Vectors leaves it out', async () => {
    await page.goto('/#/choose');
    await expect(page.getByRole('heading', { level: 1 })).toContainText('Which scheme');
    await page.getByLabel('Kind').selectOption({ label: 'Checksums' });
    await expect(region('First choice')).toContainText(/Fletcher-16 ref.*16-bit output/s);

    await page.goto('/#/energy');
    const energy = region('Energy per message');
    await energy.getByLabel('Kind').selectOption({ label: 'Checksums' });
    await expect(energy.getByRole('link', { name: /^Fletcher-16 ref: about / })).toBeVisible();

    await page.goto('/#/vectors');
    await expect(page.getByRole('button', { name: 'Run every scheme' })).toBeVisible();
    await expect(page.getByLabel('Scheme')).not.toContainText('Fletcher-16');
  });

  await test.step('the static export has it', async () => {
    await hostExport(page, server, test.info().outputPath('site'));
    await page.goto('/lab/bench/#/compare?kind=checksum');
    await expect(bar).toBeVisible();
  });
});
