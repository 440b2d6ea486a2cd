import { join } from 'node:path';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ cwd: join(import.meta.dirname, '../..') });

async function refusals(file: string, code: string) {
  const text = file.endsWith('.svelte') ? `<script lang="ts">${code}</script>` : code;
  const [result] = await eslint.lintText(text, { filePath: `web/src/${file}` });
  return result!.messages.filter((it) => it.fatal || it.ruleId === 'no-restricted-syntax');
}

test.each([
  ['pages/papers/A.svelte', "import B from '../energy/EnergyPage.svelte';", 'no other page'],
  ['pages/papers/a.ts', "import type { B } from '../../pages/jobs/state';", 'no other page'],
  ['pages/papers/a.ts', "import('../jobs/state');", 'no other page'],
  ['pages/papers/a.ts', "export * from '../pages';", 'no other page'],
  ['radio/a.ts', "export { play } from '../handshake/play';", 'radio/ imports only'],
  ['radio/a.ts', "type B = import('../handshake/moves').Move;", 'radio/ imports only'],
  ['energy/A.svelte', "import { b } from '../hardware/designs';", 'energy/ imports only'],
  ['ui/A.svelte', "import { b } from '../pages/jobs/state';", 'ui/ imports only'],
  ['charts/export/a.ts', "import { b } from '../../figures/gaps';", 'charts/ imports only'],
])('%s may not say %s', async (file, code, cause) => {
  expect(await refusals(file, code)).toMatchObject([
    { severity: 2, message: expect.stringContaining(cause) },
  ]);
});

test.each([
  ['pages/papers/A.svelte', "import B from '../../energy/PerFrame.svelte';"],
  ['handshake/a.ts', "import { b } from '../radio/modem';"],
  ['charts/export/a.ts', "import { b } from '../table';"],
])('%s may say %s', async (file, code) => expect(await refusals(file, code)).toEqual([]));
