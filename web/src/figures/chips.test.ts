import { expect, test } from 'vitest';
import type { Figure } from '../api/types';
import { METRICS } from './metrics';
import { errorNotes } from './model-error';
import { isAt, jobAt } from './place';
import { catalogue } from './sample-catalogue';
import { inSeries } from './series';
import { matching, targetOptions } from './target-options';

const at = (target: string, mhz: number | null = null) => catalogue.place(target, mhz);

test("a chip's figure holds at its clock only, and a bare core's at any", () => {
  expect(isAt(at('k64f', 24), at('k64f'))).toBe(false);
  expect(isAt({ ...at('k64f', 24), refutes: true }, at('k64f'))).toBe(true);
  expect(isAt(at('cortex-m4', 24), at('cortex-m4'))).toBe(true);
  expect(inSeries([at('k64f', 24), at('k64f')] as Figure[])).toHaveLength(2);
  expect(inSeries([at('cortex-m4', 24), at('cortex-m4')] as Figure[])).toHaveLength(1);
  expect([jobAt(at('k64f', 24)).mhz, jobAt(at('cortex-m4', 24)).mhz]).toEqual([24, undefined]);
});

test.each([
  ['a bare core', at('cortex-m4'), 100],
  ['a chip', at('k64f', 100), 1],
  ['a board', { target: 'nrf52840', mhz: 50 }, 2],
  ['a paper', { target: 'cortex-m4', mhz: null }, 100],
])('asked for at 1 MHz, the time on %s', (_, place, milliseconds) => {
  const costs = { cycles: 100_000, message_bytes: 1, flash_bytes: 0, ram_bytes: 0, ...place };
  expect(METRICS.time.of(costs, 1)).toBeCloseTo(milliseconds);
});

test.each([
  [at('nrf52840', 64.5), 'The nRF52840 runs at 64 MHz at most, not at 64.5 MHz.'],
  [at('nrf52840', 8), 'The nRF52840 runs at 32 MHz at least, not at 8 MHz.'],
  [at('nrf52840'), undefined],
  [at('cortex-m4', 9000), undefined],
])('the clock of %j', (place, refusal) => expect(catalogue.clockRefusal(place)).toBe(refusal));

const options = targetOptions(catalogue, catalogue.targets);

test('chips follow their core, with the boards that are not named after them', () =>
  expect(options.map(({ group, label }) => [group, label])).toEqual([
    ['Cortex-M4', 'Cortex-M4, bare core'],
    ['Cortex-M4', 'K64F (Nano 33 BLE Plus)'],
    ['Cortex-M4', 'nRF52840 (Nano 33 BLE)'],
    [undefined, 'Host'],
  ]));

test.each([
  ['nano33ble', ['nrf52840', 'k64f']],
  ['arduino BLE', ['nrf52840']],
  ['NRF', ['nrf52840']],
  ['cortex m4', ['cortex-m4', 'k64f', 'nrf52840']],
  ['z80', []],
])('%s finds %j', (text, names) =>
  expect(matching(options, text).map(({ value }) => value)).toEqual(names),
);

test.each([
  [at('nrf52840'), /1.5% at the median and 6% at the 90th percentile, at 64 MHz/],
  [at('nrf52840', 32), /That is at 64 MHz; it is unknown at 32 MHz/],
  [at('k64f'), /unknown .*K64F/],
  [at('cortex-m4'), /unknown .*never waits/],
  [{ target: 'mine', mhz: 8 }, /unknown .*mine/],
])('the error of %j', (place, text) =>
  expect(errorNotes(catalogue, [place]).map((note) => note.text)).toEqual([
    expect.stringMatching(text),
  ]),
);
