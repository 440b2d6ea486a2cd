import { execFileSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import { expectSound } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { paintedColours } from './support/paint.ts';
import { FEATHERBENCH } from './support/server.ts';

const SCREENS = [
  { name: 'laptop, dark', viewport: { width: 1366, height: 768 }, colorScheme: 'dark' },
  { name: 'phone, light', viewport: { width: 375, height: 667 }, colorScheme: 'light' },
] as const;
const HEX = 'c0ffee'.repeat(20);

// The page then sends one packet for each change, which spares the machine.
test.use({ contextOptions: { reducedMotion: 'reduce' } });

const outcome = (page: Page) => page.getByRole('group', { name: 'The message coming out' });
const region = (page: Page, name: string) => page.getByRole('region', { name });
const drop = (page: Page, path: string) => page.getByLabel('Drop a recording').setInputFiles(path);

const tracked = (page: Page) => page.getByRole('img', { name: 'Phase-tracked points' });

function encoded(name: string, ...options: string[]): string {
  const path = test.info().outputPath(name);
  execFileSync(FEATHERBENCH, ['modem', 'encode', '--payload-hex', HEX, '--out', path, ...options], {
    stdio: 'pipe',
  });
  return path;
}

for (const { name, ...screen } of SCREENS) {
  test.describe(name, () => {
    test.use(screen);

    test('a message comes through, is refused in noise, and is lost in more', async ({ page }) => {
      await page.goto('/#/radio');
      await page.getByLabel('Message', { exact: true }).fill('Grüße <b>');
      await expect(outcome(page)).toHaveText('Tag accepted Grüße <b>');
      await expect.poll(() => paintedColours(tracked(page))).toEqual({ blue: true, orange: false });

      await page.getByLabel('Modulation', { exact: true }).selectOption('64qam');
      await page.getByLabel('SNR', { exact: true }).fill('12');
      await expect(outcome(page)).toContainText('Tag refused');
      await expect.poll(() => paintedColours(tracked(page))).toMatchObject({ orange: true });
      await page.getByLabel('Waveform').selectOption('80211a');
      await page.getByLabel('SNR', { exact: true }).fill('30');
      await expect(outcome(page)).toContainText('Tag accepted');
      await expect(page.getByRole('group', { name: 'Signal over time' })).toContainText(
        'Long training',
      );

      await drop(page, encoded('one.sigmf', '--phy', '80211a', '--rate', '36'));
      await expect(
        region(page, 'Your own recording').getByRole('group', { name: 'Bytes' }),
      ).toContainText(/c0\s*ff\s*ee/);
      const first = region(page, 'Your own recording').getByRole('img', { name: 'Phase-tracked' });
      await expect.poll(() => paintedColours(first)).toMatchObject({ blue: true });
      await expect(page.locator('[aria-busy]')).toHaveCount(0);
      await expectSound(page);

      await page.getByLabel('Frequency offset').fill('2.9');
      await page.reload();
      await expect(outcome(page)).toContainText('Lost');
    });
  });
}

test('packets flow, and the curves build up close to theory', async ({ page }) => {
  await page.goto('/#/radio?tables=bit-errors');
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(region(page, 'The constellation')).toContainText(/Packet errors\s*0%\s*0 of \d\d/);
  const row = region(page, 'Bit errors against SNR').getByRole('row', { name: /^QPSK 6 / });
  const [measured, theory] = (await row.getByRole('cell').allTextContents()).slice(-2).map(Number);
  expect(theory).toBeCloseTo(0.0134, 4);
  expect(measured! / theory!).toBeGreaterThan(0.8);
  expect(measured! / theory!).toBeLessThan(1.5);
});

test('a long message is shown whole, and one that is too long has no result', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await page.goto('/#/radio');
  const message = page.getByLabel('Message', { exact: true });
  await message.fill('x'.repeat(200));
  const text = outcome(page).getByText('x'.repeat(200));
  const [words, room] = [(await text.boundingBox())!, (await outcome(page).boundingBox())!];
  expect(words.x + words.width).toBeLessThanOrEqual(room.x + room.width + 1);
  expect(words.y + words.height).toBeLessThanOrEqual(room.y + room.height + 1);

  await message.fill('x'.repeat(201));
  await expect(outcome(page)).toHaveCount(0);
  await expect.poll(() => paintedColours(tracked(page))).toEqual({ blue: false, orange: false });
  await expect(page.getByRole('group', { name: 'Signal over time' })).toHaveCount(0);
  await message.fill('x'.repeat(200));
  await expect(outcome(page)).toContainText('Tag accepted');
});

test("the receiver's own faults reach the live link", async ({ page }) => {
  await page.goto('/#/radio?curves=faults');
  await page.getByText('More faults').click();
  const wave = page.getByRole('group', { name: 'Signal over time' }).locator('.wave');
  const outline = () => wave.getAttribute('d');
  // While paused, only a change of the channel sends another packet.
  for (const [label, value] of Object.entries({
    'DC offset': '6',
    'DC drift': '0.02',
    'IQ gain imbalance': '2',
    'IQ phase imbalance': '10',
  })) {
    const before = await outline();
    await page.getByLabel(label).fill(value);
    await expect.poll(outline).not.toBe(before);
  }
  await expect(region(page, 'Bit errors against SNR')).toContainText(
    'DC at 6 dB that turns 0.02 rad a symbol, an IQ gain imbalance of 2 dB, an IQ phase imbalance of 10°',
  );
});

test('a sweep runs as a job and is charted', async ({ page, server }) => {
  await page.goto('/#/radio?rate=12');
  const section = region(page, 'Stored sweeps');
  await section.getByLabel('SNRs, dB').fill('-0.5, 1, 9');
  await section.getByLabel('Frames a point').fill('100');
  await section.getByRole('button', { name: 'Sweep 12 Mbit/s' }).click();
  await expect(section).toContainText('802.11a 12 Mbit/s, 92 bytes, 100 frames.');
  await section.getByRole('button', { name: 'Table' }).click();
  await expect(section.getByRole('row')).toHaveCount(4);
  const [{ points }] = (await server.get('radio/sweeps')).sweeps;
  await expect(section.getByRole('row').nth(2).getByRole('cell').nth(3)).toHaveText(
    String(points[1].per),
  );
});
