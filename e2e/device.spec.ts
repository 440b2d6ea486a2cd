import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expectSound } from './support/axe.ts';
import { enter, expect, exported, ranking, test } from './support/fixtures.ts';

const region = (page: Page, name: string) => page.getByRole('region', { name });
const visit = (page: Page, name: string) =>
  page.getByRole('banner').getByRole('link', { name, exact: true }).click();

test('the device follows from page to page, and resets with its chip', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('Chip or core').selectOption('msp430');
  await enter(page, 'Packet (bytes)', '0x10');
  await expect(region(page, 'Your device')).toContainText('= 16 bytes');
  await enter(page, 'Clock (MHz)', '1,5');
  await expect(page.getByRole('alert')).toContainText('use a point');
  await enter(page, 'Clock (MHz)', '8000 kHz');
  await enter(page, 'Active current (mA)', '.5');
  for (const name of ['Vectors', 'Jobs', 'Papers', 'MACs', 'Energy', 'Choose']) {
    await visit(page, name);
    await expect(page).toHaveURL(/\?device=msp430,8MHz,16B,0.5mA$/);
    await expect(page.getByText('no longer applies')).toHaveCount(0);
  }
  await enter(page, 'Packets a second', 'once a minute');
  await enter(page, 'Sleep current', '400 nA');
  await page.reload();
  await expect(page.getByLabel('Packets a second')).toHaveValue('one every minute');
  await expect(region(page, 'First choice')).toContainText('at 8 MHz');

  await page.getByLabel('Chip or core').selectOption('nrf52840');
  await expect(page).toHaveURL(/\?device=nrf52840,16B&rate=[\d.]+$/);
  await expect(page.getByLabel('Active current (mA)')).toHaveValue('');
  await page.goBack();
  await expect(page.getByLabel('Active current (mA)')).toHaveValue('0.5');
});

const RELEASED: [address: string, shows: RegExp][] = [
  [
    'compare?target=msp430&bytes=16&metric=time&mhz=8',
    /Encrypting 16 bytes: time.*MSP430, estimated at 8 MHz/s,
  ],
  ['choose?part=k64f', /bare Cortex-M4, with the K64F’s memory/],
  ['compare?target=host&kind=hash&opt=Os&tables=ranking', /Hashing 128 bytes.*-Os/s],
  [
    'choose?part=budget&target=msp430&flash=16kB&ram=900&bytes=16&rate=2&volts=3&ma=1',
    /of 16,384 B.*of 900 B/s,
  ],
  ['energy?part=msp430f2370&bytes=16', /0\.594 nJ.*fits with 16 bytes/s],
  ['macs', /One tag\. Cortex-M4,/],
  ['energy?part=lm3s9d96&kind=hash&mhz=50&volts=3.3', /bare Cortex-M3’s/],
  [
    'macs?core=cortex-m0plus.slow-multiplier&bytes=56&setup=excluded',
    /56 bytes\. Cortex-M0\+, slow multiplier/,
  ],
  ['choose?chip=atmega128&order=flash', /The least flash/],
  ['hardware?tables=ecp5', /FPGA|silicon/],
  ['vectors?scheme=wage&bytes=64', /WAGE/],
  ['handshake?scheme=spix&client=msp430&mhz=8', /SPIX/],
  ['papers?paper=aziz-ikram&part=k64f', /Aziz/],
  ['radio', /constellation/],
  ['jobs?schemes=ace&targets=msp430&bytes=16,128', /Workers/],
  ['uploads', /upload/i],
];

test('released addresses open their view', async ({ page }) => {
  for (const [address, shows] of RELEASED) {
    await page.goto(`/#/${address}`);
    await expect(page.getByRole('main'), address).toContainText(shows);
    await expect(page.getByText(/no longer applies|There is no page/), address).toHaveCount(0);
  }
});

test('every export states the device, and battery life its battery', async ({ page }) => {
  const text = async (name: string, format: string) =>
    readFileSync(await exported(page, region(page, name), format), 'utf8');
  await page.goto('/#/energy?device=atmega128,8MHz,16B,3.3V,4mA');
  for (const format of ['SVG', 'Markdown', 'LaTeX']) {
    const words = (await text('Energy per message', format)).replace(/<\/text><text[^>]*>/g, ' ');
    expect(words).toContain(
      'Device clock: 8 MHz. Packet: 16 bytes. Supply: 3.3 V. Active current: 4 mA.',
    );
  }
  expect(await text('Energy per message', 'CSV')).toContain(',ATmega128,8,16,3.3,4,the user\r\n');
  await visit(page, 'Choose');
  expect(JSON.parse(await text('Battery life', 'JSON'))[0]).toMatchObject({
    'Device clock (MHz)': 8,
    'Supply (V)': 3.3,
    'Active current (mA)': 4,
    'Battery (mAh)': 220,
  });
});

test('a broken scheme stands apart, in exports too', async ({ page, server }) => {
  await server.measure({ scheme: 'hd-ccm/fast', targets: ['atmega128'] });
  await page.goto('/#/compare?published=hidden');
  const bars = ranking(page).getByRole('link', { name: / cycles/ });
  await expect(bars.last()).toHaveAccessibleName(/^HD-CCM.*broken/);
  const text = async (format: string) =>
    readFileSync(await exported(page, ranking(page), format), 'utf8');
  expect(await text('CSV')).toMatch(/\n"HD-CCM.*,fast,Broken,.*\r\n$/);
  expect(await text('SVG')).toMatch(/Broken, and shown for study only.*HD-CCM/s);
  await ranking(page).getByRole('link', { name: 'About ACE' }).click();
  await expect(page).toHaveURL(/#\/scheme\/ace$/);
});

test('the packet’s length holds in every chart that has one', async ({ page, server }) => {
  const scheme = ['ascon-aead128/fast', 'mac611/fast'];
  await server.measure({ scheme, targets: ['cortex-m4'], message_bytes: [16, 7168] });
  await page.goto('/#/compare?device=cortex-m4');
  await ranking(page).getByRole('button', { name: '7,168 B' }).click();
  const longest = region(page, 'By message length').getByRole('link', { name: 'at 7,168 bytes' });
  await expect(longest).toBeVisible();
  await page.goto('/#/macs?device=cortex-m4,7168B');
  await expect(region(page, 'What the cycles buy')).toContainText(/MAC611.*Forgery: 2\^−51/s);
  await expect(longest).toBeVisible();

  await server.measure({ scheme: 'aes128/fast', targets: ['cortex-m4'] });
  await visit(page, 'Energy');
  await page.getByLabel('Kind').selectOption('cipher');
  await expect(
    region(page, 'Energy per message').getByRole('link', { name: /^AES-128 fast/ }),
  ).toBeVisible();

  // An export states the length of its own figures, or none.
  const firstRow = async (name: string) =>
    JSON.parse(readFileSync(await exported(page, region(page, name), 'JSON'), 'utf8'))[0];
  for (const name of ['Energy per message', 'Energy per keystream byte']) {
    expect(await firstRow(name)).not.toHaveProperty(['Packet (bytes)']);
  }
  await visit(page, 'MACs');
  expect(await firstRow('Beside the slides')).toMatchObject({ 'Packet (bytes)': 896 });
});

test('Choose says what a bare core leaves out, and measures around CCM’s limit', async ({
  page,
}) => {
  await page.goto('/#/choose?device=msp430,48MHz&room=budget');
  await expect(page.getByRole('main')).toContainText(/MSP430F\d+’s current.*no more than 16 MHz/s);
  await page.goto('/#/choose?device=cortex-m4,70000B');
  await expect(region(page, 'What is out')).toContainText(
    /AES-128-CCM fast.*at most 65,535 bytes/s,
  );
  const answer = page.waitForResponse(
    (it) => it.url().endsWith('/jobs') && !!it.request().postData(),
  );
  await page.getByRole('button', { name: 'Measure at 70,000 bytes' }).click();
  expect((await answer).status()).toBe(202);
});

test('the navigation is whole at every width, and a phone unfolds the device', async ({ page }) => {
  await page.goto('/#/energy');
  for (const width of [1100, 1025, 800, 390]) {
    await page.setViewportSize({ width, height: 800 });
    const links = page.getByRole('banner').getByRole('link');
    await expect(links).toHaveCount(13);
    for (const link of await links.all()) await expect(link).toBeInViewport({ ratio: 0.99 });
  }
  await page.getByRole('button', { name: /ATmega128.*Change/ }).press('Enter');
  await page.keyboard.press('Tab');
  await expect(page.getByLabel('Chip or core')).toBeFocused();
  await expectSound(page);
});

test('a long name does not widen a phone’s page', async ({ page, server }) => {
  const example = await fetch(`${server.url}/api/uploads/example.zip`);
  const upload = await server.post(`uploads?name=${'W'.repeat(60)}`, await example.blob());
  await fetch(`${server.url}/api/jobs/${upload.leakage_job_id}`, { method: 'DELETE' });
  await server.finished(upload.job_id);
  await page.setViewportSize({ width: 390, height: 800 });
  for (const path of ['compare', 'choose', 'energy', 'uploads', `uploads/${upload.id}`, 'jobs']) {
    await page.goto('about:blank');
    await page.goto(`/#/${path}`);
    await expect(page.getByRole('main')).toContainText('WWWW');
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect.soft(overflow, path).toBeLessThanOrEqual(0);
  }
});

test('a core that is in no chip has a battery life only by the user’s figures', async ({
  page,
  server,
}) => {
  await server.measure({
    scheme: 'ascon-aead128/fast',
    targets: ['ibex'],
    message_bytes: [16, 128],
  });
  await page.goto('/#/choose?device=ibex');
  await expect(region(page, 'First choice')).toContainText('against its Verilog is zero');
  await expect(page.getByRole('main')).not.toContainText('Battery life');
  await enter(page, 'Supply (V)', '1.2');
  await enter(page, 'Active current (mA)', '.5');
  await expect(region(page, 'First choice')).toContainText('Battery life');
  await expectSound(page);
  await page.getByRole('link', { name: 'The Ibex’s error' }).click();
  await expect(page.getByRole('heading', { name: 'The RISC-V model' })).toBeVisible();
  await page.goto('/#/energy?device=ibex');
  await expect(page.getByRole('main')).toContainText('No chip here has the Ibex core');
  await page.goto('/#/energy?device=ibex,10MHz,2V,1mA');
  await expect(page.getByRole('main')).toContainText('One cycle takes about 0.2 nJ');
  await expect(region(page, 'Energy per message')).toContainText('Ascon');
  await page.goto('/#/choose?device=ibex,100B,2V,1mA');
  await expect(region(page, 'Battery life')).toContainText(/≈.*estimated from modelled figures/s);
});
