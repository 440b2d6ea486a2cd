import { defineConfig } from '@playwright/test';
import { TEST_LAUNCH_OPTIONS } from './support/chromium.js';

export default defineConfig({
  testDir: '.',
  outputDir: '../test-results',
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  // Generous, because real compilers and simulators run on a machine that may be busy.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions: TEST_LAUNCH_OPTIONS,
    viewport: { width: 1366, height: 768 },
    actionTimeout: 60_000,
  },
});
