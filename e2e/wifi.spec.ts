import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures.ts';

const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

test("the paper's two energy plots are measured from the page, with HD marked", async ({
  page,
}) => {
  await page.goto('/#/energy');
  const [keystream, frames] = [
    card(page, 'Energy per keystream byte'),
    card(page, 'Energy per frame'),
  ];
  await keystream.getByRole('button', { name: 'Measure', exact: true }).click();
  await frames.getByRole('button', { name: 'Measure 16 to 2,312 bytes' }).click();
  await expect(keystream).toContainText(/HD takes 3\d\.?\d?% fewer cycles.*broken/s);
  await expect(frames).toContainText(/At 2,312 bytes HD saves 1\d\.?\d?%/);
});

test('a current is an assumption away from its clock, and zero is refused', async ({ page }) => {
  await page.goto('/#/energy?part=msp430f2370');
  const supply = page.getByRole('group', { name: 'The part and its supply' });
  await expect(supply).toContainText('0.594 nJ');
  await expect(supply).not.toContainText('Assumption');
  await page.getByLabel('Clock (MHz)').fill('16');
  await page.keyboard.press('Enter');
  await expect(supply).toContainText('known only as 0.27 mA at 1 MHz');
  await page.getByLabel('Active current (mA)').fill('0');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('The least is 0.000001 mA');
});

test('Choose gives battery life, and never recommends HD', async ({ page, server }) => {
  await server.measure({ scheme: ['hd-ccm/fast', 'aes128-ccm/fast'], targets: ['atmega128'] });
  await page.goto('/#/choose?order=fastest');
  await expect(card(page, 'First choice')).not.toContainText('HD');
  await expect(card(page, 'What is out, and why')).toContainText(/HD-CCM.*is broken/s);
  const battery = card(page, 'Battery life');
  const life = battery.getByRole('definition').first();
  const before = await life.innerText();
  await battery.getByLabel('Radio', { exact: true }).selectOption('wifi');
  await expect(life).not.toHaveText(before);
  await expect(card(page, 'First choice')).toContainText(await life.innerText());

  await page.goto('/#/compare');
  await expect(page.getByRole('status').filter({ hasText: 'leads' })).toContainText(
    /AES-128-CCM fast.*leads the unbroken schemes/s,
  );
});

test('a design is synthesised from the page, with no clock for the Spartan-3', async ({ page }) => {
  test.slow();
  await page.goto('/#/hardware');
  const row = page.getByRole('listitem').filter({ hasText: 'AES-128 core on the Spartan-3' });
  await row.getByRole('button', { name: 'Synthesise' }).click();
  await expect(row).toContainText(/10 block RAMs,\s+10 cycles a block\./, { timeout: 240_000 });
  await expect(card(page, 'Published, on Xilinx chips')).toContainText('one pass of AES');
});
