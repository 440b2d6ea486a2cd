import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expectSound } from './support/axe.ts';
import { expect, exported, grouped, saved, test } from './support/fixtures.ts';

const region = (page: Page, name: string | RegExp) => page.getByRole('region', { name });
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const lastEvent = (page: Page) =>
  page.getByRole('list', { name: 'Events' }).getByRole('listitem').last();

async function expectSoundOnAPhone(page: Page) {
  await page.setViewportSize({ width: 375, height: 667 });
  await expectSound(page);
}

test('a job from the form is drawn to scale, and its frames open as they arrived', async ({
  page,
  server,
}) => {
  await page.goto('/#/handshake?client=atmega128&snrs=14,-5&runs=3');
  await expect(page.getByText('not protocols to deploy')).toBeVisible();
  await press(page, 'Run');
  const timeline = region(page, 'Timeline');
  await expect(timeline).toContainText(/paper construction. ATmega128.*14 dB/);
  const [run] = (await server.get('handshakes')).handshakes;
  await expect(region(page, /paper construction$/)).toContainText(
    /3 of 3 established.*carries 16\.8 kbit/s,
  );
  await expect(region(page, /^Station/)).toContainText(grouped(run.ends[0].cycles));

  type Span = { kind: string; phase: string; start_ms: number; duration_ms: number };
  const frames = run.timeline.filter((it: Span) => it.kind === 'air' && it.phase === 'handshake');
  const bands = timeline.getByRole('link').locator('rect');
  await expect(bands).toHaveCount(frames.length);
  const [first, last] = [(await bands.first().boundingBox())!, (await bands.last().boundingBox())!];
  expect((last.y - first.y) / first.height).toBeCloseTo(
    (frames.at(-1).start_ms - frames[0].start_ms) / frames[0].duration_ms,
    1,
  );

  await timeline.getByRole('link').nth(1).press('Enter');
  await page.reload();
  const frame = region(page, `Frame “${frames[1].label}”`);
  const bytes = frame.getByRole('group', { name: 'Bytes' });
  await expect(bytes).toBeVisible();
  expect((await bytes.textContent())!.replace(/\s/g, '')).toBe(frames[1].hex);
  // The browser's modem meets the very noise that the job's did.
  await expect(frame).toContainText(`SNR of ${Number(frames[1].snr_db.toPrecision(3))} dB`);
  await expect(frame.getByRole('img', { name: 'Phase-tracked points' })).toBeVisible();

  const totals = JSON.parse(
    readFileSync(await exported(page, region(page, /cipher or the radio/), 'JSON'), 'utf8'),
  );
  expect(JSON.stringify(totals)).toContain(String(run.total_ms));
  await expect(page.getByRole('img', { name: /SPIX.*2\.83 s \(published\)/ })).toBeVisible();
  await expect(page.getByRole('img', { name: /^Failure rate at -5 dB: 100/ })).toBeVisible();

  const capture = readFileSync(await saved(page, page.getByRole('link', { name: 'pcap' })));
  expect(capture.toString('hex')).toContain(run.messages[0].hex);
  const recording = readFileSync(await saved(page, page.getByRole('link', { name: 'SigMF' })));
  expect(recording.includes('core:datatype')).toBe(true);
  await expectSoundOnAPhone(page);
});

test('a job that the server refuses says why', async ({ page, allowErrors }) => {
  allowErrors(/status of 4/);
  await page.goto('/#/handshake?scheme=ascon-aead128&profile=paper');
  await press(page, 'Run');
  await expect(page.getByRole('alert')).toContainText('paper construction');
});

test('live, the ends outlast a drop and a corruption, and refuse a replay', async ({ page }) => {
  await page.goto('/#/handshake?mode=live');
  await press(page, 'Drop');
  await press(page, 'Time out');
  await press(page, 'Deliver');
  await press(page, 'Corrupt');
  await expect(lastEvent(page)).toContainText(/Message 2, corrupted\s+Refused: not authentic/);
  await expect(region(page, /^Frame/).locator('mark')).toHaveCount(1);
  await press(page, 'Replay Message 2, corrupted');
  await expect(lastEvent(page)).toContainText(/corrupted, replayed\s+Refused: not authentic/);
  await expect(region(page, /^Frame.*replayed/).locator('mark')).toHaveCount(1);
  await press(page, 'Run to the end');
  await expect(page.getByText('Both ends hold the same key')).toBeVisible();
  await press(page, 'Send a record');
  await press(page, 'Deliver');
  await expect(lastEvent(page)).toContainText('Opened');
  await press(page, 'Replay Record 0');
  await page.reload();
  await expect(lastEvent(page)).toContainText('Refused: a replay');
  await expectSoundOnAPhone(page);
});

test('live, a wrong key ends in failure', async ({ page }) => {
  await page.goto('/#/handshake?mode=live&flow=coap&cipher=ascon-aead128');
  await page.getByLabel('Wrong key').selectOption('Server');
  await press(page, 'Run to the end');
  await expect(page.getByText('The handshake has failed')).toBeVisible();
  await expect(page.getByText(/No key: .*wrong MIC/)).toBeVisible();
  await expect(page.getByText('Traffic key')).toHaveCount(0);
});

test('the form chooses the build, the cipher suite and a wrong key', async ({ page, server }) => {
  const newest = async () => (await server.get('handshakes')).handshakes[0];
  await page.goto('/#/handshake?client=msp430&scheme=wage&link=80211a/54');
  await page.getByText('Code and keys').click();
  await page.getByLabel('Implementation').selectOption('small');
  await press(page, 'Run');
  await expect(region(page, 'Timeline')).toContainText(/WAGE.*MSP430 small/);
  await expect(page.getByText('It is the cipher.')).toBeVisible();

  await page.getByLabel('Protocol').selectOption('wpa2');
  await page.getByLabel('Frame protection').selectOption('gcmp');
  await page.getByLabel('The two ends’ keys').selectOption('differ');
  await press(page, 'Run');
  await expect(page.getByText('Not established.')).toBeVisible();
  expect(await newest()).toMatchObject({ profile: 'gcmp', established: false });
});

test.describe(() => {
  test.use({ seed: 'upload' });

  test('an upload shakes hands', async ({ page }) => {
    await page.goto('/#/handshake?client=msp430');
    await page.getByLabel('Scheme').selectOption('speck-etm');
    await press(page, 'Run');
    await expect(region(page, 'Timeline')).toContainText(
      /speck-etm · generic construction.*example:ref/,
    );
  });
});
