import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expectSound } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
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

/** Right decisions are blue, and wrong ones orange. */
const paintedColours = (page: Page) =>
  page
    .getByRole('img', { name: 'Phase-tracked points' })
    .locator('canvas')
    .evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      const has = (more: number, less: number) =>
        data.some((_, i) => i % 4 === 0 && data[i + more]! > data[i + less]! + 50);
      return { blue: has(2, 0), orange: has(0, 2) };
    });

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
      await expect.poll(() => paintedColours(page)).toEqual({ blue: true, orange: false });

      await page.getByLabel('Modulation', { exact: true }).selectOption('64qam');
      await page.getByLabel('SNR', { exact: true }).fill('12');
      await expect(outcome(page)).toContainText('Tag refused');
      await expect.poll(() => paintedColours(page)).toMatchObject({ orange: true });
      await page.getByLabel('Profile').selectOption('80211a');
      await page.getByLabel('SNR', { exact: true }).fill('30');
      await expect(outcome(page)).toContainText('Tag accepted');
      await expect(page.getByRole('group', { name: 'Waveform' })).toContainText('Long training');

      await drop(page, encoded('one.sigmf', '--phy', '80211a', '--rate', '36'));
      await expect(region(page, 'Your own recording').locator('pre')).toContainText(HEX);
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

test('a pair comes a file at a time, a raw file needs its type, and a bad file is named', async ({
  page,
}) => {
  await page.goto('/#/radio');
  const section = region(page, 'Your own recording');
  const meta = encoded(
    'pair.sigmf-meta',
    '--rate',
    '16qam',
    '--format',
    'ci16',
    '--sample-rate',
    '1e6',
  );
  const data = meta.replace(/meta$/, 'data');
  writeFileSync(data, Buffer.concat(Array(12).fill(readFileSync(data))));
  await drop(page, data);
  await expect(section).toContainText('Now add pair.sigmf-meta.');
  await drop(page, meta);
  await expect(section).toContainText('pair: 12 frames, 0 with a bad CRC.');
  await section.getByRole('button', { name: 'Later frames' }).click();
  await section.getByRole('button', { name: 'Frame 12' }).click();
  await expect(section.getByRole('heading', { name: 'Frame 12' })).toBeVisible();
  await expect(section.locator('pre')).toHaveText(HEX);
  await section.getByLabel('Read as').selectOption('80211a');
  await expect(section).toContainText('pair is at 1 Msample/s, and 802.11a needs 20');

  const input = page.getByLabel('Drop a recording');
  const file = (name: string, buffer: Buffer) => ({ name, buffer, mimeType: 'text/plain' });
  await input.setInputFiles(file('capture.bin', readFileSync(data)));
  await section.getByLabel('Sample type').selectOption('ci16');
  await section.getByLabel('Payload').selectOption('16qam');
  await expect(section).toContainText('capture.bin: 12 frames, 0 with a bad CRC.');

  await input.setInputFiles(
    file('a.sigmf-meta', Buffer.from('{"global": {"core:datatype": "rf64_be"}}')),
  );
  await expect(section).toContainText("a.sigmf-meta: Unknown sample type 'rf64_be'");
  await input.setInputFiles(
    file('cut.sigmf', readFileSync(encoded('whole.sigmf')).subarray(0, 3000)),
  );
  await expect(section).toContainText('cut.sigmf is not a whole SigMF archive');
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
