/** The pages. A new one is a folder beside this file and a line here. */
import type { Component } from 'svelte';

export interface Page {
  path: string;
  title: string;
  /** Each page is a chunk of its own, fetched on its first visit. */
  load: () => Promise<{ default: Component }>;
  /** Reached by links only. */
  unlisted?: boolean;
  /** Left out of a static export. */
  needsServer?: boolean;
}

export const PAGES: Page[] = [
  { path: 'vectors', title: 'Vectors', load: () => import('./vectors/VectorsPage.svelte') },
];
