import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expectSound } from './support/axe.ts';
import { hostExport } from './support/export.ts';
import { enter, expect, grouped, ranking, saved, test } from './support/fixtures.ts';

test.use({ seed: 'chips' });

const region = (page: Page, name: string) => page.getByRole('region', { name });
const spixBar = (page: Page) => ranking(page).getByRole('link', { name: /^SPIX fast: / });

test('a board finds its chip, with NIST’s rows, its core beside it and its error', async ({
  page,
  server,
}) => {
  const { cycles } = await server.figure({ scheme: 'spix', target: 'nrf52840' });
  await page.goto('/#/compare?mhz=8');
  await page.getByRole('button', { name: 'Find a chip or board' }).click();
  await page.keyboard.type('nano 33 ble');
  await expectSound(page);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/compare\?device=nrf52840$/);
  await expect(ranking(page)).toContainText('nRF52840 at 64 MHz');
  await expect(spixBar(page)).toHaveAccessibleName(new RegExp(grouped(cycles)));
  await expect(ranking(page).getByRole('img', { name: /^Xoodyak NIST.*published/ })).toBeVisible();

  const beside = region(page, 'The Cortex-M4 beside its chips');
  await expect(beside.getByRole('link', { name: /^SPIX fast: .*, #2 · / })).toHaveCount(3);
  await expect(region(page, 'On every core')).not.toContainText('nRF52840');

  await ranking(page).getByRole('link', { name: 'The nRF52840’s error' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('nRF52840');
});

test('another clock is measured and never rescaled, and an impossible one is refused', async ({
  page,
  server,
}) => {
  await page.goto('/#/compare?target=stm32f407&schemes=spix&implementations=fast');
  await expect(spixBar(page)).toBeVisible();
  await expect(ranking(page)).toContainText('The error against a real board is unknown');
  await enter(page, 'Clock (MHz)', '24');
  await expect(spixBar(page)).toHaveCount(0);
  await ranking(page).getByRole('button', { name: 'Measure' }).click();
  await expect(spixBar(page)).toHaveCount(1);
  const slow = await server.figure({ scheme: 'spix', target: 'stm32f407', mhz: '24' });
  await expect(spixBar(page)).toHaveAttribute('href', `#/result/${slow.id}?device=stm32f407,24MHz`);
  await expect(region(page, 'By message length').getByRole('link')).toHaveCount(1);

  await enter(page, 'Clock (MHz)', '200');
  await expect(page.getByText('runs at 168 MHz at most')).toBeVisible();
  await page.getByRole('button', { name: 'Use 168 MHz' }).click();
  await expect(ranking(page)).toContainText('STM32F407 at 168 MHz');

  await page.goto(`/#/result/${slow.id}`);
  await expect(page.getByRole('link', { name: 'Download the source' })).toHaveAttribute(
    'href',
    /stm32f407\?layout=firmware&mhz=24$/,
  );
});

test('Choose and Energy take the chip’s own data, and an old link its bare core’s', async ({
  page,
  server,
}) => {
  const resultOn = async (target: string) =>
    new RegExp(`^#/result/${(await server.figure({ scheme: 'ascon-aead128', target })).id}\\?`);
  const measured = page.getByRole('link', { name: 'How it was measured' });
  await page.goto('/#/choose?part=k64f');
  await expect(measured).toHaveAttribute('href', await resultOn('cortex-m4'));
  await expect(region(page, 'First choice')).toContainText('at 16 MHz');
  await page.getByLabel('Chip or core').selectOption('nrf52840');
  await expect(measured).toHaveAttribute('href', await resultOn('nrf52840'));
  await expect(region(page, 'First choice')).toContainText(/at 64 MHz.*nRF52840’s error/s);

  const supply = page.getByRole('group', { name: 'The part and its supply' });
  const bar = region(page, 'Energy per message').getByRole('link', { name: /^Ascon-AEAD128/ });
  await page.goto('/#/energy?part=k64f');
  await expect(supply).toContainText(/bare Cortex-M4’s, and the current is\s+the K64F’s/);
  await expect(bar).toHaveAttribute('href', await resultOn('cortex-m4'));
  await page.getByLabel('Chip or core').selectOption('nrf52840');
  await expect(bar).toHaveAttribute('href', await resultOn('nrf52840'));
  await expect(supply).toContainText(/nRF52840's .* was not checked/);
});

test('what outgrows a chip is not offered for measuring again', async ({ page, server }) => {
  const job = { scheme: ['aes128/fast', 'rijndael256/fast', 'hd/fast'], targets: ['msp430f2013'] };
  await server.finished((await server.post('jobs', job)).id);
  await page.goto('/#/energy?target=msp430f2013');
  const keystream = region(page, 'Energy per keystream byte');
  await expect(keystream).toContainText('What does not fit the MSP430F2013 is left out');
  await expect(keystream.getByRole('button', { name: 'Measure' })).toHaveCount(0);
});

test('a result shows its stalls, down to the instruction', async ({ page, server }) => {
  const figure = await server.figure({ scheme: 'spix', target: 'nrf52840' });
  await page.goto(`/#/result/${figure.id}`);
  await expect(page.getByRole('heading', { level: 1 })).toContainText('nRF52840 at 64 MHz');
  await expect(page.getByRole('main')).toContainText(
    new RegExp(
      `Stalls\\s*${grouped(figure.stall_cycles)}.*Cold cycles\\s*${grouped(figure.cold_cycles)}`,
      's',
    ),
  );
  await page.getByRole('button', { name: 'Make the profile' }).click();
  await page.getByText('of the cycles are stalls').getByRole('link').click();
  for (const name of ['Source', 'Disassembly']) {
    await expect(page.getByRole('group', { name, exact: true })).toContainText('Stalls');
  }
  await expectSound(page);
});

test('a chip’s file is edited, refused by its key, and then measured', async ({
  page,
  allowErrors,
}) => {
  allowErrors(/status of 4\d\d/);
  await page.goto('/#/chips/stm32f407');
  await expect(page.getByText('The error is unknown.')).toBeVisible();
  const file = await saved(page, page.getByRole('link', { name: 'Download its file' }));
  const give = (text: string) =>
    page
      .getByLabel('Drop a chip file')
      .setInputFiles({ name: 'mine.toml', mimeType: 'text/plain', buffer: Buffer.from(text) });

  await page.goto('/#/jobs?schemes=spix&implementations=fast&targets=');
  await page.getByText('A chip file of your own').click();
  await give(readFileSync(file, 'utf8').replace('ram_bytes', 'ram_byte'));
  await expect(page.getByRole('alert')).toContainText('ram_byte');
  await give(readFileSync(file, 'utf8'));
  await expect(page.getByText('is measured too')).toBeVisible();
  await enter(page, 'Find a chip or board', 'pico');
  await page.getByLabel('Clock (MHz)').fill('100');
  await page.getByRole('button', { name: 'Measure' }).click();

  const rows = region(page, 'Results').getByRole('row');
  await expect(rows.filter({ hasText: 'RP2040 at 100 MHz' })).toBeVisible();
  await rows.filter({ hasText: 'mine at 100 MHz' }).getByRole('link').click();
  await expect(page.getByText('The error is unknown for mine')).toBeVisible();
  await expect(region(page, 'Energy')).toContainText('at 100 MHz');
  await page.getByRole('button', { name: 'Look for timing leaks' }).click();
  await expect(region(page, 'Timing leaks')).toContainText('mine, encrypt');
  await page.getByRole('link', { name: 'See in the charts' }).click();
  await expect(page.getByRole('link', { name: /^SPIX fast: .* mine at 100 MHz/ })).toBeVisible();
  await expect(page.getByLabel('Chip or core')).toHaveValue('mine');

  await page.getByRole('link', { name: 'Choose', exact: true }).click();
  const first = region(page, 'First choice');
  await expect(first).toContainText('SPIX fast');
  await expect(first).toContainText('leaks: none-found');
  await expect(first).toContainText('--chip-file FILE --mhz 100');
  const sent = page.waitForResponse((it) => it.request().method() === 'POST');
  await page.getByRole('button', { name: /^Measure at/ }).click();
  expect((await sent).status()).toBe(202);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('link', { name: 'Over the air' }).click();
  await expect(page.getByText('Only Compare and Choose show')).toBeVisible();
});

test('a handshake runs with a chip at one end, at its own clock', async ({ page }) => {
  await page.goto('/#/handshake?scheme=spix&server=cortex-m4');
  await page.getByLabel('Chip or core', { exact: true }).selectOption('nrf52840');
  await expect(page.getByText(/nRF52840 at 64 MHz.*Cortex-M4 at 16 MHz/)).toBeVisible();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('region', { name: /SPIX/ })).toContainText(
    /nRF52840 fast, 64 MHz with Cortex-M4 fast, 16 MHz.*nRF52840’s error.*never waits/s,
  );
});

test('the static export has the chips, their errors and their figures', async ({
  page,
  server,
}) => {
  const { chips } = await server.get('chips');
  const { check } = chips.find((it: { chip: { name: string } }) => it.chip.name === 'sam3x8e');
  await server.measure({ scheme: 'spix/fast', targets: ['stm32f407'], mhz: 24 });
  const site = await hostExport(page, server, test.info().outputPath('site'));

  await page.goto('/lab/bench/#/chips');
  await page.getByLabel('Find a chip or board').fill('due');
  await expect(region(page, 'Chips').getByRole('link')).toHaveCount(1);
  await page.getByRole('link', { name: 'SAM3X8E' }).click();
  await expect(region(page, 'Error against')).toContainText(`${check.error.median_percent}%`);
  const plot = region(page, 'Our cycles against');
  await expect(plot.getByRole('img')).toHaveCount(check.figures.length);
  await plot.getByRole('button', { name: 'Table' }).click();
  await expect(plot.getByRole('row')).toHaveCount(check.figures.length + 1);
  await expect(region(page, 'Data and sources')).toContainText('flash.wait_states');
  const file = await page.getByRole('link', { name: 'Download its file' }).getAttribute('href');
  expect(existsSync(join(site, file!))).toBe(true);

  const { id } = await server.figure({ scheme: 'spix', target: 'stm32f407', mhz: '168' });
  await page.goto('/lab/bench/#/choose?chip=stm32f407');
  await expect(page.getByRole('link', { name: 'SPIX fast' })).toHaveAttribute(
    'href',
    `#/result/${id}?device=stm32f407`,
  );
  await page.goto('/lab/bench/#/compare?target=stm32f407&mhz=24');
  await expect(ranking(page).getByRole('link', { name: / cycles/ })).toHaveCount(1);
});
