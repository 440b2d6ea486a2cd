import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, saved, test } from './support/fixtures.ts';
import { REPOSITORY } from './support/server.ts';

async function knownAnswersOf(page: Page, scheme: string): Promise<string> {
  await page.getByLabel('Scheme').selectOption({ label: scheme });
  await page.getByRole('button', { name: `Run ${scheme}` }).click();
  const save = page.getByRole('button', { name: `Save the known answers of ${scheme}` });
  return readFileSync(await saved(page, save), 'utf8');
}

function drop(page: Page, buffer: Buffer) {
  return page
    .getByLabel('Drop a vector file')
    .setInputFiles({ name: '<b>kat.txt', mimeType: 'text/plain', buffer });
}

test('every scheme matches its pinned known answers', async ({ page, server }) => {
  const { schemes, kinds } = await server.get('catalogue');
  const runsInTheBrowser = ({ kind }: { kind: string }) =>
    kinds.find(({ name }: { name: string }) => name === kind).is_public_key ||
    existsSync(join(REPOSITORY, `web/src/ciphers/kinds/${kind}.ts`));
  const expected = schemes.filter(runsInTheBrowser).length;
  expect(expected).toBeGreaterThan(0);
  await page.goto('/#/vectors');
  await page.getByRole('button', { name: 'Run every scheme' }).click();
  await expect(page.getByText(/^Matches/)).toHaveCount(expected, { timeout: 60_000 });
});

test('a vector file passes, fails at its wrong byte, or is recognised', async ({ page }) => {
  await page.goto('/#/vectors');
  const text = await knownAnswersOf(page, 'WAGE');
  const section = page.getByRole('region', { name: 'Your own vectors' });

  await drop(page, Buffer.from(`\ufeff${text.toLowerCase().replaceAll('\n', '\r\n')}`, 'utf16le'));
  await expect(section).toContainText('<b>kat.txt: all 1,089 records passed');

  await drop(page, Buffer.from(text.replace(/(?<=CT = ....)../, '00')));
  await expect(section).toContainText('Count 1, line 1. First wrong byte at offset 2, in the tag.');
  await expect(section.locator('mark').first()).toHaveText('00');

  await page.getByLabel('Scheme').selectOption('ascon-aead128');
  await expect(section).toContainText('1,089 of 1,089 records failed with Ascon-AEAD128');
  const key = '000102030405060708090A0B0C0D0E0F';
  const withTag = (tag: string) =>
    Buffer.from(`Count = 1\nKey = ${key}\nNonce = ${key}\nPT =\nAD =\nCT = ${tag}\n`);
  await drop(page, withTag(key));
  await expect(section).toContainText('1 of 1 record failed');
  await expect(section).not.toContainText('v1.2');
  await drop(page, withTag('7A834E6F09210957067B10FD831F0078'));
  await expect(section).toContainText("Ascon-128a of the competition's Ascon v1.2");

  await drop(page, Buffer.from(text));
  await expect(section).toContainText('These look like vectors of WAGE');
  await section.getByRole('button', { name: 'Check with WAGE' }).click();
  await expect(section).toContainText('all 1,089 records passed');
});

test("ACVP's cases pass, fail by their ids, or are skipped with the reason", async ({ page }) => {
  const seed = Buffer.alloc(32);
  const sha256 = (data: Buffer) => createHash('sha256').update(data).digest();
  let last: Buffer[] = [seed, seed, seed];
  for (let call = 0; call < 1000; call++) last = [...last.slice(1), sha256(Buffer.concat(last))];
  const [msg, md] = [seed.toString('hex'), sha256(seed).toString('hex')];
  const chain = { tcId: 3, msg, resultsArray: [{ md: last[2]!.toString('hex') }] };
  const text = JSON.stringify({
    algorithm: 'SHA2-256',
    testGroups: [
      { tgId: 1, tests: [256, 255].map((len, index) => ({ tcId: index + 1, msg, len, md })) },
      { tgId: 2, testType: 'MCT', tests: [chain] },
    ],
  });

  await page.goto('/#/vectors?scheme=spix');
  const section = page.getByRole('region', { name: 'Your own vectors' });
  await drop(page, Buffer.from(text));
  await expect(section).toContainText('no record suits SPIX');
  await section.getByRole('button', { name: 'Check with SHA-256' }).click();
  await expect(section).toContainText('2 records passed with SHA-256, and 1 could not be run.');
  await expect(section).toContainText('at tgId 1, tcId 2. It has a length that is not a whole');

  await drop(page, Buffer.from(text.replace(md, msg)));
  await expect(section).toContainText('tgId 1, tcId 1. First wrong byte at offset 0.');
});

test("an XOF is offered for its records, which look like a hash's", async ({ page }) => {
  const output =
    '0C93A483E7D574D49FE52CCE03EE646117977D57A8AA57704AB4DAF44B501430' +
    'FF6AC11A5D1FD6F2154B5C65728268270C8BB578508487B8965718ADA6272FD6';
  await page.goto('/#/vectors');
  await drop(page, Buffer.from(`Count = 2\nMsg =\nZ = 10\nMD = ${output}\n`));
  await page.getByRole('button', { name: 'Check with Ascon-CXOF128' }).click();
  await expect(page.getByText('its one record passed')).toBeVisible();
});

test('a file that cannot be read gets its line and cause', async ({ page }) => {
  await page.goto('/#/vectors');
  const section = page.getByRole('region', { name: 'Your own vectors' });
  await drop(page, Buffer.from('Count = 1\nKey = 000'));
  await expect(section).toContainText('line 2: Key has an odd number of hex digits');
  await drop(page, Buffer.from('\xfd7zXZ\0\0', 'latin1'));
  await expect(section).toContainText('is compressed with xz. Unpack it');
  await drop(page, Buffer.from('\x7fELF\x02\x01'));
  await expect(section).toContainText('line 1: this is binary data');
  await drop(page, Buffer.from('# nothing\n'));
  await expect(section).toContainText('has no records');
});

test('a message decrypts from a link until one bit is flipped', async ({ page }) => {
  await page.goto('/#/vectors?scheme=spix');
  const section = page.getByRole('region', { name: 'Try it' });
  await section.getByLabel('Message (text)').fill('open the gate');
  await expect(section).toContainText('It decrypts to open the gate');

  await section.getByRole('button', { name: 'Decrypt' }).click();
  await page.reload();
  await expect(section.getByLabel('Ciphertext and tag (hex)')).toHaveValue(/^[0-9A-F]{58}$/);
  await expect(section).toContainText('It decrypts to open the gate');

  await section.getByLabel('Flip a bit of').selectOption('output');
  await expect(section).toContainText('Refused');
  await section.getByLabel('Key (hex)').fill('00');
  await expect(section).toContainText('Key must have 16 bytes, not 1.');
  await expect(section).not.toContainText('Refused');
});

test('a flipped bit spreads, and the browser is timed', async ({ page }) => {
  await page.goto('/#/vectors?scheme=ace-hash&step=0');
  await expect(page.getByText('After step 0, 1 of 320 bits differ')).toBeVisible();
  await page.getByLabel('Step', { exact: true }).press('End');
  await expect(page.getByText(/After step 16, 1[3-8]\d of 320 bits differ/)).toBeVisible();

  await page.getByRole('button', { name: 'Time this browser' }).click();
  await expect(page.getByRole('img', { name: /^ACE-H: [\d.,]+ MB\/s/ })).toBeVisible();
});

test('an emptied field is empty, also after a reload', async ({ page }) => {
  await page.goto('/#/vectors?scheme=sha256');
  const section = page.getByRole('region', { name: 'Try it' });
  await section.getByLabel('Message (text)').clear();
  await page.reload();
  await expect(section.getByLabel('Message (text)')).toHaveValue('');
  await expect(section).toContainText(/E3\s*B0\s*C4\s*42/);

  await page.getByLabel('Scheme').selectOption('spix');
  await section.getByLabel('Key (hex)').clear();
  await expect(section).toContainText('Key must have 16 bytes, not 0.');
});

test('text and hex convert, and a long output shows its tag', async ({ page }) => {
  await page.goto('/#/vectors?scheme=spix&ad=é&message=abc');
  const section = page.getByRole('region', { name: 'Try it' });
  const press = (name: string) => section.getByRole('button', { name, exact: true }).click();
  await press('Hex');
  await expect(section.getByLabel('Associated data (hex)')).toHaveValue('C3A9');
  const message = section.getByLabel(/^Message \(/);
  await expect(message).toHaveValue('616263');
  await message.fill('0x01 0xFF');
  await press('Text');
  await expect(section).toContainText('Message has bytes that are not text');
  await message.fill('0x68 0x69');
  await press('Text');
  await expect(message).toHaveValue('hi');

  await message.fill('a'.repeat(300));
  await expect(section).toContainText('… 188 bytes …');
  const tag = (await section.locator('.tag').allTextContents()).join('');
  await press('Decrypt');
  await expect(section.getByLabel('Ciphertext and tag (hex)')).toHaveValue(
    new RegExp(`^.{600}${tag}$`),
  );
});
