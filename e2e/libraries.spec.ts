import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expectSound } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';

const PROTOTYPE = 'uint64_t add(uint8_t *out, const uint8_t *in, uint8_t by)';
const HEADER = `#include <stdint.h>\n${PROTOTYPE};\n`;
const SOURCE = `#include <stdint.h>\n${PROTOTYPE} { *out = *in + by; return UINT64_MAX; }\n`;
const CALL = 'add(out:1, in=10, 2)';
const ENCRYPT = /int crypto_aead_encrypt\([^{;]*\{/;

function folderOf(files: Record<string, string>): string {
  const folder = test.info().outputPath('tiny');
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** As the system drops it: a script cannot make a folder's entry. */
async function dropFolder(page: Page, folder: string) {
  const box = (await page.getByText('Drop an archive').boundingBox())!;
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: box.x + 5, y: box.y + 5, data });
  }
}

test('a refused call keeps the form and the file, and then shows what it gave', async ({
  page,
  allowErrors,
}) => {
  allowErrors(/status of 422/);
  await page.goto('/#/uploads');
  await page.getByText('Measure one function').click();
  await page.getByLabel('Call (').fill('add(out:1 in=10, 2)');
  await page.getByLabel('Expected hex').fill('12');
  await page.getByLabel('Drop an archive').setInputFiles(join(folderOf({ 'a.c': SOURCE }), 'a.c'));
  const marked = page.getByRole('alert').locator('pre');
  expect(await marked.textContent()).toBe('  add(out:1 in=10, 2)\n            ^');
  await expect(marked).toHaveCSS('white-space', 'pre');
  await expect(marked.getByText('^')).toBeInViewport();
  await expectSound(page);

  await page.getByLabel('Call (').fill(CALL);
  await page.getByRole('button', { name: 'Send a.c again' }).click();
  await expect(page.getByRole('cell', { name: 'gave the expected output' })).toHaveCount(7);
  await expect(page.getByLabel('Call (')).toHaveValue(CALL);
  await expectSound(page);
  await page.getByRole('link', { name: 'ATmega128', exact: true }).click();
  await expect(page.getByRole('region', { name: 'The call' })).toContainText(
    /Output\s*12\s*Returned\s*18446744073709551615\s*Checked against the expected output/,
  );
  await expect(page.getByRole('main')).not.toContainText(/per byte|message byte|Messages of/);

  for (const name of ['compare', 'choose', 'energy']) {
    await page.goto(`/#/${name}`);
    await expect(page.getByLabel('Kind')).toContainText('Hashes');
    await expect(page.getByLabel('Kind')).not.toContainText('Functions');
  }
  await page.goto('/#/vectors');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Run the ciphers');
  await page.goto('/#/jobs');
  await page
    .getByRole('link', { name: /a\.c-add on/ })
    .last()
    .click();
  await expect(page.getByRole('region', { name: 'Results' })).toContainText('the expected output');
  await expect(page.getByRole('region', { name: 'Results' })).not.toContainText('Message');
});

test('a dropped folder keeps its settings and its hard-float library', async ({ page }) => {
  const settings = `sources = "libadd.a"\n[function.one]\ncall = "${CALL}"\n`;
  const cwd = folderOf({ 'a.c': SOURCE, 'a.h': HEADER, 'featherbench.toml': settings });
  const flags = ['-mcpu=cortex-m4', '-mfloat-abi=hard', '-mfpu=fpv4-sp-d16', '-O2'];
  execFileSync('arm-none-eabi-gcc', [...flags, '-c', 'a.c'], { cwd });
  execFileSync('arm-none-eabi-ar', ['rc', 'libadd.a', 'a.o'], { cwd });
  await page.goto('/#/uploads');
  await dropFolder(page, cwd);
  await expect(page.getByRole('row', { name: 'nRF52840' })).toContainText('not checked');
  await expect(page.getByText('Not checked at all.')).toBeVisible();

  await page.getByLabel('Chip', { exact: true }).selectOption('stm32f407');
  await page.getByRole('button', { name: /^Measure on the STM32F407/ }).click();
  await page.getByRole('row', { name: 'STM32F407' }).getByRole('link').click();
  await expect(page.getByRole('heading', { name: 'Its output was not checked' })).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('passed');
  await expectSound(page);
});

test('Choose ranks an upload with ours, marked, until it is refuted', async ({ page, server }) => {
  const ours = await fetch(`${server.url}/api/source/ascon-aead128/ref/atmega128`);
  const files = unzipSync(new Uint8Array(await ours.arrayBuffer()));
  const path = Object.keys(files).find((it) => strFromU8(files[it]!).match(ENCRYPT))!;
  const wrong = '$&\n#ifdef __OPTIMIZE_SIZE__\nreturn -1;\n#endif\n';
  files[path] = strToU8(strFromU8(files[path]!).replace(ENCRYPT, wrong));
  const made = await server.post('uploads?name=mine', new Blob([zipSync(files).slice()]));
  for (const job of [made.job_id, made.leakage_job_id]) {
    await fetch(`${server.url}/api/jobs/${job}`, { method: 'DELETE' });
  }
  const request = { upload_id: made.id, targets: ['atmega128'] };
  await server.measure(request);

  await page.goto(`/#/uploads/${made.id}`);
  await page.getByRole('link', { name: 'Rank it with ours' }).click();
  const fits = page.getByRole('region', { name: 'Everything that fits' });
  await expect(fits).toContainText('Ascon-AEAD128 fast');
  await expect(fits.getByRole('listitem').filter({ hasText: 'mine' })).toContainText(
    /NIST standard\s*Uploaded code\s*checked against our reference/,
  );
  await expectSound(page);

  await server.finished((await server.post('jobs', { ...request, opt: ['Os'] })).id);
  await page.reload();
  await expect(page.getByRole('region', { name: 'What is out' })).toContainText(
    /mine\s*NIST standard\s*Uploaded code\s*It failed/,
  );
  await expect(fits).not.toContainText('mine');
});
