import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function findChromium(...preferred) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = [...preferred, 'chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Error('Chromium is not installed (Debian: sudo apt-get install chromium).');
  return found;
}

/** The system's Chromium, with everything that would call home turned off. */
export const LAUNCH_OPTIONS = {
  executablePath: findChromium(),
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
};

/** The same engine without a browser's windows, where it is installed: it takes far less time. */
export const TEST_LAUNCH_OPTIONS = {
  ...LAUNCH_OPTIONS,
  executablePath: findChromium('chromium-headless-shell'),
};
