import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { Server } from './server.ts';

export { expect };

interface Fixtures {
  /** Console errors that a test provokes on purpose. Any other fails it. */
  allowErrors: (pattern: RegExp) => void;
}

export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const server = await new Server().start();
      for (const request of [
        {
          scheme: ['ascon-aead128/fast', 'ace/fast', 'wage/fast', 'wage/ref'],
          targets: ['atmega128'],
        },
        { scheme: ['ascon-aead128/fast', 'wage/fast', 'wage/small'], targets: ['msp430'] },
        { scheme: ['ascon-aead128/fast'], targets: ['cortex-m3'] },
      ]) {
        const job = await server.measure({ ...request, message_bytes: [16, 128] });
        expect(job.status, job.error).toBe('done');
      }
      await use(server);
      await server.remove();
    },
    { scope: 'worker', timeout: 900_000 },
  ],
  baseURL: ({ server }, use) => use(server.url),
  allowErrors: [
    async ({ page }, use) => {
      const allowed: RegExp[] = [];
      const problems: string[] = [];
      page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
      page.on('pageerror', (error) => problems.push(String(error.stack)));
      page.on('request', (request) => {
        const isLocal = /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url());
        if (!isLocal) problems.push(`A request went to ${request.url()}`);
      });
      await use((pattern) => allowed.push(pattern));
      expect(problems.filter((text) => !allowed.some((pattern) => pattern.test(text)))).toEqual([]);
    },
    { auto: true },
  ],
});

/** Clicks, and gives the path of the file that the click saves. */
export async function saved(page: Page, control: Locator): Promise<string> {
  const download = page.waitForEvent('download');
  await control.click();
  return (await download).path();
}

export async function exported(page: Page, chart: Locator, format: string): Promise<string> {
  await chart.getByText('Export', { exact: true }).click();
  return saved(page, chart.getByRole('button', { name: format }));
}

export const ranking = (page: Page) => page.getByRole('region', { name: /^\w+ing .*: / });
export const grouped = (value: number) => value.toLocaleString('en-US');
