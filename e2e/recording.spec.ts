import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expectSound } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { FEATHERBENCH } from './support/server.ts';

const HEX = 'c0ffee'.repeat(20);

// The live link then rests, which spares the machine.
test.use({ contextOptions: { reducedMotion: 'reduce' } });

const file = (name: string, content: Buffer | object) => ({
  name,
  buffer: Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content)),
  mimeType: 'text/plain',
});

async function open(page: Page) {
  await page.goto('/#/radio');
  const input = page.getByLabel('Drop a recording');
  return { section: page.getByRole('region', { name: 'Your own recording' }), input };
}

async function expectBytes(page: Page, hex: string) {
  const shown = page.getByRole('group', { name: 'Bytes' });
  await expect.poll(async () => (await shown.innerText()).replace(/\s/g, '')).toBe(hex);
}

function encoded(name: string, ...options: string[]): string {
  const path = test.info().outputPath(name);
  execFileSync(FEATHERBENCH, ['modem', 'encode', '--payload-hex', HEX, '--out', path, ...options], {
    stdio: 'pipe',
  });
  return path;
}

test('a pair comes a file at a time, a raw file needs its type, and a bad file is named', async ({
  page,
}) => {
  const { section, input } = await open(page);
  const options = ['--rate', '16qam', '--format', 'cu16_be', '--sample-rate', '1e6'];
  const meta = encoded('pair.sigmf-meta', ...options);
  const data = meta.replace(/meta$/, 'data');
  writeFileSync(data, Buffer.concat(Array(12).fill(readFileSync(data))));
  await input.setInputFiles(data);
  await expect(section).toContainText('Now add pair.sigmf-meta.');
  await input.setInputFiles(meta);
  await expect(section).toContainText('pair: 12 frames, 0 with a bad CRC.');
  await section.getByRole('button', { name: 'Later frames' }).click();
  await section.getByRole('button', { name: 'Frame 12' }).click();
  await expect(section.getByRole('heading', { name: 'Frame 12' })).toBeVisible();
  await expectBytes(page, HEX);
  await section.getByLabel('Read as').selectOption('80211a');
  await expect(section).toContainText("pair: The recording is at 1 Msample/s, below the signal's");

  await input.setInputFiles(meta);
  await expect(section).toContainText('Now add pair.sigmf-data.');

  await input.setInputFiles(file('capture.bin', readFileSync(data)));
  await section.getByLabel('Sample type').selectOption('cu16_be');
  await section.getByLabel('Payload').selectOption('16qam');
  await expect(section).toContainText('capture.bin: 12 frames, 0 with a bad CRC.');

  await input.setInputFiles(file('a.sigmf-meta', { global: { 'core:datatype': 'rf64_be' } }));
  await expect(section).toContainText('a.sigmf-meta: The samples are real-valued (rf64_be)');
  await input.setInputFiles(
    file('CUT.SIGMF', readFileSync(encoded('whole.sigmf')).subarray(0, 3000)),
  );
  await expect(section).toContainText('CUT.SIGMF is not a whole SigMF archive');
});

test('the channel, the rate and the centre are chosen, and what is seen meanwhile is said', async ({
  page,
}) => {
  const { section, input } = await open(page);
  const sent = readFileSync(encoded('sent.cf32'));
  const parts = new Float32Array(sent.buffer, sent.byteOffset, sent.length / 4);
  // Each sample four times over, turned by 3/8 each time, beside a silent first channel.
  const recorded = new Float32Array(16 * (parts.length / 2 + 400));
  for (let n = 0; n < 2 * parts.length; n++) {
    const [i, q] = [parts[2 * (n >> 2)]!, parts[2 * (n >> 2) + 1]!];
    const [cos, sin] = [Math.cos(0.75 * Math.PI * n), Math.sin(0.75 * Math.PI * n)];
    recorded.set([i * cos - q * sin, i * sin + q * cos], 4 * (n + 800) + 2);
  }
  const global = { 'core:datatype': 'cf32_le', 'core:num_channels': 2, 'core:dataset': 'rx.dat' };
  await input.setInputFiles([
    file('a.sigmf-meta', { global }),
    file('rx.dat', Buffer.from(recorded.buffer)),
  ]);
  await expect(section).toContainText('a has 2 channels: choose one.');
  await section.getByLabel('Recorded channel').selectOption('0');
  await expect(section).toContainText('samples are zero.');
  await section.getByLabel('Recorded channel').selectOption('1');
  const type = async (label: string, text: string) => {
    await section.getByLabel(label).fill(text);
    await section.getByLabel(label).press('Enter');
  };
  await type('Sent at', 'one');
  await expect(section).toContainText('“Sent at, Msample/s” takes a number');
  await type('Sent at', '1');
  await type('Recorded at', '4');
  await expect(section).toContainText('a: 0 frames');
  await type('Off centre', '1.5');
  await expect(section).toContainText('a: 1 frame, 0 with a bad CRC.');
  await expectBytes(page, HEX);
  await expectSound(page);
});

test('an FCS is marked, and a frame that was sent with none is not called bad', async ({
  page,
}) => {
  const { section, input } = await open(page);
  await input.setInputFiles(encoded('with.sigmf', '--phy', '80211a'));
  await expect(section.getByTitle('FCS')).toHaveCount(4);
  await expect(section.getByRole('cell', { name: '0.000', exact: true })).toBeVisible();

  await input.setInputFiles(encoded('without.sigmf', '--phy', '80211a', '--no-crc'));
  await expect(section).toContainText('without: 1 frame, 0 with a bad CRC.');
  await expect(section.getByRole('cell', { name: 'none' })).toBeVisible();
  await expectBytes(page, HEX);
  await expect(section.getByTitle('FCS')).toHaveCount(0);
  await expect(section).not.toContainText('802.11n');

  // A raw file says neither its waveform nor that it has no FCS.
  await input.setInputFiles(encoded('raw.cf32', '--phy', '80211a', '--no-crc'));
  await section.getByRole('button', { name: 'Try 802.11a' }).click();
  await expect(section).toContainText('This may be 802.11n');
});
