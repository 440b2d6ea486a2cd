import { expect, test } from 'vitest';
import { size } from './state';

test.each([
  ['8192', 8192],
  ['8,192', 8192],
  ['8 kB', 8192],
  ['8K', 8192],
  ['1.5 KiB', 1536],
  ['1 MB', 1_048_576],
  ['900 bytes', 900],
  ['1.5', undefined],
  ['8,19', undefined],
  ['8 kbit', undefined],
  ['-1', undefined],
])('a budget of %s is %s bytes', (text, bytes) => expect(size(0).parse(text)).toBe(bytes));
