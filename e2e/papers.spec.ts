import { expectSound } from './support/axe.ts';
import { expect, grouped, test } from './support/fixtures.ts';

test('a published figure stands beside ours, with its remark and where we lose', async ({
  page,
  server,
}) => {
  const ours = await server.figure({
    scheme: 'wage',
    implementation: 'fast',
    target: 'atmega128',
    message_bytes: '128',
  });
  const table = (name: string) => page.getByRole('region', { name, exact: true });
  const wage = (name: string) =>
    table(`Authenticated encryption: ${name}`).getByRole('row', {
      name: 'WAGE, 128 bytes, ATmega128',
    });
  await page.goto('/#/papers');
  await expect(wage('cycles').getByRole('cell')).toContainText(['362,888', grouped(ours.cycles)]);
  await expect(table('Authenticated encryption: cycles')).toContainText('padding block');
  await table('Authenticated encryption: cycles')
    .getByRole('button', { name: 'throughput' })
    .click();
  await page.reload();
  await expect(wage('throughput at 16 MHz')).toContainText('45.15');

  await expect(page.getByText('What we find.').locator('..')).toContainText('conclusion holds');
  await page.getByLabel('Show', { exact: true }).selectOption('contradicted');
  const quoted = table("Figures in the text, against the paper's tables");
  await expect(quoted.getByText('Does not hold')).toHaveCount(6);
  await expect(quoted.locator('thead')).toContainText(/In its text\s*In its table/);
  await expect(wage('cycles')).toHaveCount(0);

  await page.getByLabel('Show', { exact: true }).selectOption('losses');
  await expect(wage('flash')).toContainText('We lose');
  await expect(wage('cycles')).toHaveCount(0);
  await page.getByLabel('Paper', { exact: true }).selectOption('mathur-subbalakshmi');
  await expect(table('Security claims')).toContainText(
    /As secure as AES\s*Does not hold\s*yes\s*no/,
  );
  await expect(table('Energy per frame')).toBeVisible();
  await page.getByLabel('Paper', { exact: true }).selectOption('aziz-ikram');
  await expect(table('Published, on Xilinx chips')).toContainText('Standaert');
});

test('on a phone the ratio is on screen', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto('/#/papers');
  const ratio = page
    .getByRole('row', { name: 'WAGE, 128 bytes, ATmega128' })
    .locator('strong')
    .first();
  await expect(ratio).toHaveText(/\d/);
  const { x, width } = (await ratio.boundingBox())!;
  expect(x + width).toBeLessThan(390);
  await expectSound(page);
});

test.describe('with nothing measured', () => {
  test.use({ seed: 'empty' });

  test('no lead is claimed', async ({ page }) => {
    await page.goto('/#/papers?table=losses');
    await expect(page.getByText('Not measured yet, so there is no loss')).toBeVisible();
    await expect(page.locator('main')).not.toContainText('We lose none');
  });

  test('a released link to the plots of energy keeps its chip', async ({ page }) => {
    await page.goto('/#/papers?paper=mathur-subbalakshmi&target=nrf52840');
    await expect(page.getByLabel('Chip or core', { exact: true })).toHaveValue('nrf52840');
    await expect(page.locator('main')).not.toContainText('no longer applies');
  });

  test('the two FPGA charts have one scale of throughput', async ({ page, server }) => {
    const hardware = await server.get('hardware');
    const { design, mbps } = hardware.published.find((it: { mbps?: number }) => it.mbps);
    // A real synthesis takes minutes.
    const ours = { scheme: 'aes128', title: 'Our core', cores: 1, luts: 900, fmax_mhz: 80, mbps };
    await page.route('**/api/hardware', (route) =>
      route.fulfill({ json: { ...hardware, syntheses: [ours] } }),
    );
    await page.goto('/#/hardware');
    const heightOf = async (name: string) => {
      const mark = page.getByRole('img', { name }).first().locator(':not(text, title)').first();
      const { y, height } = (await mark.boundingBox())!;
      return y + height / 2;
    };
    expect(Math.abs((await heightOf('Our core:')) - (await heightOf(`${design} on`)))).toBeLessThan(
      3,
    );
  });
});
