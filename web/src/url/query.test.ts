import { expect, test } from 'vitest';
import { decimal, integer, oneOf, optional, readQuery, someOf, text, writeQuery } from './query';

const params = {
  core: oneOf(['avr', 'arm'], 'avr'),
  bytes: integer(128, 0, 1500),
  clock: decimal(16, 0.001, 1000),
  budget: optional(integer(0, 0, 100)),
  schemes: someOf(['ace', 'a,b', '100%2C', '<i>&=/'], ['ace']),
  note: text(),
};
const defaults = readQuery(params, '').values;

test('defaults make an empty query', () => {
  expect(writeQuery(params, defaults)).toBe('');
});

test('values survive the trip through a URL, zero and punctuation included', () => {
  const values: typeof defaults = {
    core: 'arm',
    bytes: 0,
    clock: 0.5,
    budget: 0,
    schemes: ['a,b', '100%2C', '<i>&=/'],
    note: 'a+b #?%2F é',
  };
  expect(readQuery(params, writeQuery(params, values))).toEqual({ values, stale: [] });
});

test('an empty list is kept apart from the default list', () => {
  const query = writeQuery(params, { ...defaults, schemes: defaults.schemes.slice(1) });
  expect(readQuery(params, query).values.schemes).toEqual([]);
});

test.each(['core=z80', 'bytes=-1', 'bytes=1.5', 'bytes=1501', 'clock=', 'schemes=ace,x', 'old=1'])(
  '%s falls back to the default and is reported',
  (query) => expect(readQuery(params, query)).toEqual({ values: defaults, stale: [query] }),
);
