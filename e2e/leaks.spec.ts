import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { hostExport } from './support/export.ts';
import { expect, test } from './support/fixtures.ts';

const SLOW = { timeout: 90_000 };
const LEAK = 'if (tag[i] != c[length + i]) return -1; /* <b>bold</b> */';

test.use({ seed: 'empty' });

test('an upload and its result show a finding beside the source', async ({ page, server }) => {
  const example = await fetch(`${server.url}/api/uploads/example.zip`);
  const files = unzipSync(new Uint8Array(await example.arrayBuffer()));
  const path = Object.keys(files).find((name) => name.endsWith('encrypt.c'))!;
  const source = strFromU8(files[path]!);
  files[path] = strToU8(source.replace('difference |= tag[i] ^ c[length + i];', LEAK));
  const made = await server.post('uploads?name=mine', new Blob([zipSync(files).slice()]));
  for (const job of [made.job_id, made.leakage_job_id]) {
    await fetch(`${server.url}/api/jobs/${job}`, { method: 'DELETE' });
  }
  const request = { upload_id: made.id, targets: ['msp430'] };
  const { results } = await server.measure(request);
  const job = await server.measure({ ...request, kind: 'leakage' });

  for (const view of [`uploads/${made.id}`, `result/${results[0].id}`, `jobs/${job.id}`]) {
    await page.goto(`/#/${view}`);
    const verdict = page.getByRole('listitem').filter({ hasText: 'MSP430, decrypt' });
    const lines = verdict.getByRole('group', { name: /^Source at encrypt\.c:\d+/ });
    await expect(lines.locator('mark')).toContainText(LEAK);
    await expect(verdict).toContainText(/Instruction.*Instead.*Two inputs differ by \d+ cycles/s);
    await expect(verdict).toContainText('This says nothing about power.');
  }
});

test('a sampled verdict is called weaker, and can be run again', async ({ page, server }) => {
  const { results } = await server.measure({ scheme: 'spix/fast', targets: ['msp430'] });
  const { id } = results[0];
  await page.route(`**/api/results/${id}`, async (route) => {
    const json = await server.get(`results/${id}`);
    const sampled = { method: 'sampling', verdict: 'none-found', runs: 8, findings: [] };
    if (!json.leakage.length) json.leakage = [{ ...results[0], ...sampled }];
    await route.fulfill({ json });
  });
  await page.goto(`/#/result/${id}`);
  const leaks = page.getByRole('region', { name: 'Timing leaks' });
  await expect(leaks).toContainText('A weaker verdict, by sampling.');
  await leaks.getByRole('button', { name: 'Run it again' }).click();
  await expect(leaks).toContainText('MSP430, decrypt', SLOW);
  await expect(leaks).not.toContainText('sampling');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('Choose demands a verdict at the chip’s clock, also in an export', async ({
  page,
  server,
}) => {
  const scheme = ['ascon-aead128/fast', 'aes128-ccm/ref'];
  for (const mhz of [16, 168]) await server.measure({ scheme, targets: ['stm32f407'], mhz });
  const first = page.getByRole('region', { name: 'First choice' });
  const fits = page.getByRole('region', { name: 'Everything that fits' });
  const out = page.getByRole('region', { name: 'What is out' });

  await page.goto('/#/choose?chip=stm32f407&mhz=16');
  await page.getByLabel('Leaks').selectOption('None found');
  await expect(page).toHaveURL(/leaks=none-found/);
  await expect(page.getByText('2 implementations fit but are not examined')).toBeVisible();
  await expect(first).toHaveCount(0);
  await page.getByRole('button', { name: 'Look for timing leaks' }).click();
  await expect(first).toContainText(/Ascon-AEAD128 fast.*leaks: none-found/s, SLOW);
  await expect(out).toContainText(/CCM ref.*It leaks \(address\)/s, SLOW);
  await page.getByLabel('Leaks').selectOption('No timing leak here');
  await expect(fits).toContainText(/CCM ref.*leaks: address/s);

  await hostExport(page, server, test.info().outputPath('site'));
  await page.goto('/lab/bench/#/choose?chip=stm32f407&leaks=address');
  await expect(page.getByText('Nothing is known to be clean yet')).toBeVisible();
  await page.goto('/lab/bench/#/choose?chip=stm32f407&mhz=16&leaks=none-found');
  await expect(first).toContainText('leaks: none-found');
  await out.getByRole('link', { name: 'See the findings' }).click();
  await expect(page.getByRole('group', { name: /^Source at / })).toBeVisible();
});
