import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Server } from './server.ts';

/**
 * Exports the site, and from then on answers the page as a plain file server would that has it
 * under `/lab/bench/` and nothing else. Gives the export's folder.
 */
export async function hostExport(page: Page, server: Server, site: string): Promise<string> {
  server.command('export', '--site', site);
  await page.goto('about:blank');
  await page.context().route('**/*', (route) => {
    const { pathname } = new URL(route.request().url());
    const path = join(site, pathname.replace(/^\/lab\/bench/, '').replace(/\/$/, '/index.html'));
    const found = pathname.startsWith('/lab/bench/') && existsSync(path);
    return route.fulfill(found ? { path } : { status: 404 });
  });
  return site;
}
