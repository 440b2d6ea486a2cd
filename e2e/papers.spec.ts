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

  await page.getByLabel('Show', { exact: true }).selectOption('losses');
  await expect(wage('flash')).toContainText('We lose');
  await expect(wage('cycles')).toHaveCount(0);
  await page.getByLabel('Paper', { exact: true }).selectOption('mathur-subbalakshmi');
  await expect(table('Security claims')).toContainText(/As secure as AES\s*yes\s*no/);
  await expect(table('Energy per frame')).toBeVisible();
  await page.getByLabel('Paper', { exact: true }).selectOption('aziz-ikram');
  await expect(table('Published, on Xilinx chips')).toContainText('Standaert');
});
