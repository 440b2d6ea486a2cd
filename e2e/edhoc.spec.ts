import { expect, grouped, test } from './support/fixtures.ts';
import { boxesOf, unreadable } from './support/paint.ts';

test.use({ seed: 'empty', contextOptions: { reducedMotion: 'reduce' } });

test('EDHOC is split by its work, beside DTLS and an estimate for ML-KEM', async ({
  page,
  server,
}) => {
  await server.post('handshakes/jobs', { protocol: 'dtls', target: 'hazard3' });
  await page.goto('/#/handshake?device=hazard3&protocol=edhoc&server=msp430');
  await expect(page.getByText('so this takes minutes to simulate')).toBeVisible();
  await page.getByLabel('Server runs on').selectOption('same');
  await page.getByLabel('Messages').selectOption('four');
  await page.getByRole('button', { name: 'Run', exact: true }).click();

  const steps = page.getByRole('region', { name: 'Step by step' });
  await expect(steps).toContainText('responder, sends message_4');
  await expect(page.getByText('It is the key agreement.')).toBeVisible();
  const { handshakes } = await server.get('handshakes');
  const { shares, total_ms, post_quantum } = handshakes.find(
    ({ protocol }: { protocol: string }) => protocol === 'edhoc',
  );

  const chart = page.getByRole('region', { name: 'What agreeing on a key costs' });
  await expect(chart.getByRole('link', { name: /^DTLS.* mJ; symmetric work/ })).toBeVisible();
  const parts = await boxesOf(chart.getByRole('link', { name: /^EDHOC/ }).locator('rect[rx]'));
  const whole = parts.at(-1)!.right - parts[0]!.left;
  expect(parts[0]!.width / whole).toBeCloseTo(shares.public_key_ms / total_ms, 1);
  const keygen = grouped(post_quantum.adds.operations[0].cycles);
  await expect(chart.getByLabel(/ML-KEM-768, an estimate, not a run/)).toBeVisible();
  await expect(chart).toContainText(new RegExp(`keygen ${keygen} cycles.*2,272 bytes more`));

  await expect(page.locator('main')).not.toContainText('not tuned. Its time');

  // A real run of the untuned code takes minutes.
  const all = await server.get('handshakes');
  for (const run of all.handshakes)
    if (run.protocol === 'edhoc') run.ends[1].implementation = 'ref';
  await page.route(/api\/handshakes(\?|$)/, (route) => route.fulfill({ json: all }));
  await page.reload();
  await expect(page.getByText('is ref, which is not tuned')).toHaveCount(2);
  await expect(chart.getByRole('link', { name: /^EDHOC.*fast with ref, not tuned/ })).toBeVisible();
  await expect(chart.getByRole('link', { name: /^DTLS.*, fast:/ })).toBeVisible();

  await page.setViewportSize({ width: 375, height: 667 });
  await expect.poll(() => unreadable(chart.getByRole('link').locator('text'))).toEqual([]);
});
