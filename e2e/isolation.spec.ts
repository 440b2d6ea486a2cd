import { expect, test } from './support/fixtures.ts';
import { plant } from './support/seeds.ts';

test('planting a seed undoes what a test wrote, and what its jobs would still write', async ({
  server,
}) => {
  const stored = () => Promise.all(['figures', 'jobs', 'uploads'].map((path) => server.get(path)));
  const seeded = await stored();
  const request = { scheme: 'ace-hash/ref', targets: ['atmega128'] };
  await server.measure(request);
  const lengths = Array.from({ length: 100 }, (_, index) => 1000 + index);
  await server.post('jobs', { ...request, message_bytes: lengths });
  expect(await stored()).not.toEqual(seeded);

  await plant(server, 'aeads');
  expect(await stored()).toEqual(seeded);
  await server.measure(request);
  expect((await server.get('figures?scheme=ace-hash')).figures).toHaveLength(1);
});
