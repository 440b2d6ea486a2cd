import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { counting, toHex } from '../ciphers/bytes';
import { applyChannel, decode, encode, loadModem, send } from './modem';
import type { Waveform } from './types';

const REPOSITORY = join(import.meta.dirname, '../../..');
const MODULE = join(REPOSITORY, 'wasm/dist/modem/browser/featherbench_modem_bg.wasm');

beforeAll(() => loadModem(readFileSync(MODULE)));

test("the paper's frame arrives with no verdict on its CRC", () => {
  const frames = send(counting(0, 96), { phy: 'gnuradio', crc: false }, { snr_db: 20 }, 1);
  expect(frames).toMatchObject([{ hex: toHex(counting(0, 96)), crc_ok: null, samples: 880 }]);
});

test('a bad request names its cause', () => {
  expect(() => encode(counting(0, 1), { phy: '80211a', rate: '11' })).toThrow("rate '11'");
});

test.each<Waveform>([
  { phy: 'gnuradio', rate: '16qam' },
  { phy: '80211a', rate: '54' },
])('a seed gives the very errors that it gives natively, for $phy', (waveform) => {
  const channel = { snr_db: 13, frequency_offset: 0.3, clock_ppm: 20, phase_noise: 0.02 };
  const program = `
from featherbench_runner.radio import *
[frame] = send(bytes(range(250)), Waveform(**${JSON.stringify(waveform)}), Channel(**${JSON.stringify(channel)}), 7)
print(frame.data.hex(), frame.evm_db, end="")`;
  const native = execFileSync(join(REPOSITORY, '.venv/bin/python'), ['-c', program]).toString();
  const [frame] = decode(
    applyChannel(encode(counting(0, 250), waveform).samples, channel, 7).samples,
    waveform,
  );
  expect(frame!.crc_ok).toBe(false);
  expect(`${frame!.hex} ${frame!.evm_db}`).toBe(native);
});
