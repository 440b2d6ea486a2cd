import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: import.meta.dirname,
  // Relative addresses let the static export live in any folder.
  base: './',
  plugins: [svelte()],
  // The content security policy refuses data: addresses.
  build: {
    rolldownOptions: { checks: { pluginTimings: false } },
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
  worker: { format: 'es' },
  server: { host: '127.0.0.1', proxy: { '/api': 'http://127.0.0.1:8000' } },
  // No test changes a module, so the files share a worker and what it has loaded.
  test: { isolate: false, include: ['src/**/*.test.ts'], testTimeout: 120_000 },
});
