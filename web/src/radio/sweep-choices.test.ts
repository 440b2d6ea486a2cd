import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ratesOf } from './links';
import { countErrors, loadModem } from './modem';
import { snrsFor, USUAL_SWEEP_BYTES } from './sweep-choices';

const MODEM = '../../../wasm/dist/modem/browser/featherbench_modem_bg.wasm';
const FRAMES = 60;

beforeAll(() => loadModem(readFileSync(join(import.meta.dirname, MODEM))));

test.each(
  (['gnuradio', '80211a'] as const).flatMap((phy) => ratesOf(phy).map((rate) => ({ phy, rate }))),
)('the usual SNRs of $phy $rate span its fall in errors', (waveform) => {
  const arrived = snrsFor(waveform.rate).map(
    (snr_db) => countErrors(waveform, { snr_db }, USUAL_SWEEP_BYTES, FRAMES, 1).intact / FRAMES,
  );
  expect(arrived[0]).toBeLessThan(0.3);
  expect(arrived.at(-1)).toBeGreaterThan(0.95);
});
