import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expectSound } from './support/axe.ts';
import { expect, exported, test } from './support/fixtures.ts';
import { boxesOf } from './support/paint.ts';

test.use({ seed: 'empty', contextOptions: { reducedMotion: 'reduce' } });

const card = (page: Page) => page.getByRole('region', { name: 'Stored sweeps' });
const job = (page: Page) => card(page).getByRole('group', { name: 'Job' });
const marks = (page: Page, name: RegExp) => card(page).getByRole('img', { name });

async function sweep(page: Page, fields: Record<string, string>) {
  for (const [label, text] of Object.entries(fields)) await card(page).getByLabel(label).fill(text);
  const before = page.url();
  await card(page)
    .getByRole('button', { name: /^Sweep/ })
    .click();
  await expect(page).not.toHaveURL(before);
}

test('the usual SNRs follow the rate, and theory is drawn on the axes of the errors', async ({
  page,
  server,
}) => {
  await page.goto('/#/radio');
  await expect(card(page).getByLabel('SNRs, dB')).toHaveValue('7, 8, 9, 10, 11, 12, 13');
  await page.getByLabel('Waveform').selectOption('80211a');
  await page.getByLabel('Modulation', { exact: true }).selectOption('54');
  await sweep(page, { 'Frames a point': '100' });
  await expect(job(page)).toContainText('done');
  const [{ points }] = (await server.get('radio/sweeps')).sweeps;
  expect(points[0].per).toBeGreaterThan(0.9);

  const heights = async (name: RegExp) =>
    (await boxesOf(marks(page, name))).map(({ top, height }) => top + height / 2);
  const [raw, theory] = [await heights(/^Bits before/), await heights(/^Theory at/)];
  const perDecade = (raw[6]! - raw[0]!) / Math.log10(points[0].raw_ber / points[6].raw_ber);
  expect(theory).toHaveLength(7);
  for (const [i, { raw_ber, ideal_raw_ber }] of points.entries()) {
    expect(theory[i]! - raw[i]!).toBeCloseTo(perDecade * Math.log10(raw_ber / ideal_raw_ber), 0);
  }
  expect((await heights(/^Bits after correction at 16 dB/))[0]).toBeGreaterThan(raw[3]! + 20);

  const csv = readFileSync(await exported(page, card(page), 'CSV'), 'utf8');
  expect(csv).toContain('after correction,Bit errors before correction,Theory before correction');
  expect(csv).toContain(`${points[0].ber},${points[0].raw_ber},${points[0].ideal_raw_ber}`);

  await sweep(page, { 'SNRs, dB': '39,40' });
  await expect(card(page)).toContainText('No errors at any of these SNRs');
  await expect(marks(page, /^Packets at \d+ dB: no errors/)).toHaveCount(2);
  await page.setViewportSize({ width: 375, height: 667 });
  await expectSound(page);
});

test('a link keeps its curve, and a job shows its own or none', async ({ page, server }) => {
  const store = async (request: object) =>
    server.finished((await server.post('radio/sweeps', { frames: 20, ...request })).id);
  const first = await store({ snr_db: [7, 8] });
  await page.goto('/#/radio');
  await expect(marks(page, /^Packets/)).toHaveCount(2);
  const link = page.url();
  await store({ snr_db: [9] });
  await store({ snr_db: [5], rate: 'bpsk' });

  await sweep(page, { 'Frames a point': '1000000' });
  await expect(job(page).getByRole('progressbar')).toBeVisible();
  await expect(marks(page, /^Packets/)).toHaveCount(0);
  await job(page).getByRole('button', { name: 'Cancel' }).click();
  await expect(job(page)).toContainText('cancelled');
  await expect(card(page)).toContainText('This job measured no point.');

  await page.goto(link);
  await expect(card(page)).toContainText('QPSK, 92 bytes, 20 frames. Bits');
  await expect(marks(page, /^Packets/)).toHaveCount(2);
  await card(page).getByRole('button', { name: 'Show the 3 points' }).click();
  await expect(marks(page, /^Packets/)).toHaveCount(3);

  for (const gone of ['/#/radio?sweep=0123', link.replace('modem=', 'modem=x')]) {
    await page.goto(`/#/jobs/${first.id}`);
    await page.getByRole('link', { name: 'See its curve' }).click();
    await expect(marks(page, /^Packets/)).toHaveCount(2);
    await page.goto(gone);
    await expect(card(page)).toContainText('The sweep in this link is gone');
    await expect(marks(page, /^Packets/)).toHaveCount(0);
  }
});

test("the form takes the server's lengths, and passes on the receiver's faults", async ({
  page,
  server,
}) => {
  await page.goto('/#/radio?rate=6&dc=3&drift=0.01&iqGain=1.5&iqPhase=-8');
  const bytes = card(page).getByLabel('Bytes a frame');
  for (const length of ['4', '4095']) {
    await bytes.fill(length);
    await bytes.blur();
    await expect(card(page).getByText('The least is 5 bytes.')).toHaveCount(length === '4' ? 1 : 0);
  }
  await page.getByLabel('Waveform').selectOption('gnuradio');
  await expect(card(page).getByRole('alert')).toContainText('1 to 4091 bytes');
  await expect(card(page).getByRole('button', { name: /^Sweep/ })).toBeDisabled();

  await bytes.fill('4091');
  await bytes.blur();
  await card(page).getByLabel('Include my faults').check();
  await sweep(page, { 'SNRs, dB': '20', 'Frames a point': '2' });
  await expect(job(page)).toContainText('done');
  await expect(card(page)).toContainText('iq-gain-db 1.5, iq-phase-degrees -8.0, dc-db 3.0');
  const [{ conditions }] = (await server.get('radio/sweeps')).sweeps;
  expect(conditions).toMatchObject({ bytes: 4091, dc_db: 3, dc_drift: 0.01, iq_gain_db: 1.5 });
});
