import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';
import { earlySite, WITHOUT } from './scripts/early-site.ts';

const rolldownOptions = { checks: { pluginTimings: false } };

export default defineConfig({
  root: import.meta.dirname,
  // Relative addresses let the static export live in any folder.
  base: './',
  plugins: [earlySite(), svelte()],
  define: { 'import.meta.env.WITHOUT': JSON.stringify(WITHOUT.join()) },
  // The content security policy refuses data: addresses.
  build: {
    rolldownOptions,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
  worker: { format: 'es', rolldownOptions, plugins: earlySite },
  server: { host: '127.0.0.1', proxy: { '^/(api|manual)/': 'http://127.0.0.1:8000' } },
  test: { include: ['src/**/*.test.ts'], testTimeout: 120_000 },
});
