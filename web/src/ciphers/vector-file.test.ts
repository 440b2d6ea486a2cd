import fc from 'fast-check';
import { expect, test } from 'vitest';
import cases from '../../../firmware-runner/tests/vector_file_cases.json';
import { fromHex, toUpperHex } from './bytes';
import { MAX_BYTES, readVectors } from './vector-file';

const SEEDED = { seed: 1 };
const HEX_FIELDS = ['key', 'nonce', 'ad', 'message', 'output'] as const;

function encode(text: string, encoding = 'utf-8'): Uint8Array {
  if (encoding === 'utf-16-be') return Buffer.from(text, 'utf16le').swap16();
  return Buffer.from(text, ({ 'utf-16-le': 'utf16le', 'latin-1': 'latin1' } as const)[encoding]);
}

function expectedVector(fields: Record<string, unknown>) {
  const bytes = HEX_FIELDS.map((name) => [name, fromHex(String(fields[name] ?? ''))]);
  return { valid: true, ...fields, ...Object.fromEntries(bytes) };
}

test.each(cases)('shared case: $name', ({ text, encoding, vectors, error }) => {
  const read = () => readVectors(encode(text, encoding), 'kat.txt');
  if (error) expect(read).toThrow(new Error(error));
  else expect(read()).toEqual(vectors!.map(expectedVector));
});

test('a file past the limit is refused', () => {
  expect(() => readVectors(new Uint8Array(MAX_BYTES + 1), 'kat.txt')).toThrow('64 MiB');
});

const short = fc.uint8Array({ maxLength: 6 });
const aeadSets = fc.array(
  fc
    .record({ key: short, nonce: short, ad: short, message: short }, { noNullPrototype: true })
    .map((inputs) => ({ ...inputs, output: Uint8Array.of(...inputs.message, 1, 2, 3, 4) })),
  { minLength: 2, maxLength: 5 },
);

function textOf(records: Record<(typeof HEX_FIELDS)[number], Uint8Array>[]): string {
  const labels = ['Key', 'Nonce', 'AD', 'PT', 'CT'];
  const lines = records.flatMap((record, index) => [
    `Count = ${index}`,
    ...HEX_FIELDS.map((field, i) => `${labels[i]} = ${toUpperHex(record[field])}`),
    '',
  ]);
  return lines.join('\n') + '\n';
}

test('how a file was saved does not change its records', () => {
  const habits = fc.subarray<(text: string) => string>([
    (text) => `My vectors\n# Key = 00\n${text}`,
    (text) => text.replace(/\b[0-9A-F]{4,}$/gm, (hex) => hex.replace(/../g, '$& ')),
    (text) => text.toLowerCase(),
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => text.trimEnd(),
    (text) => `\ufeff${text}`,
  ]);
  const encodings = fc.constantFrom('utf-8', 'utf-16-le', 'utf-16-be');
  const property = fc.property(aeadSets, habits, encodings, (records, changes, encoding) => {
    const text = changes.reduce((text, change) => change(text), textOf(records));
    expect(readVectors(encode(text, encoding), 'kat.txt')).toMatchObject(records);
  });
  fc.assert(property, SEEDED);
});

test('a file cut after its first record is refused or gives whole records', () => {
  const property = fc.property(aeadSets, fc.nat(), (records, place) => {
    const text = textOf(records);
    const first = text.indexOf('\n\n');
    let found;
    try {
      found = readVectors(
        encode(text.slice(0, first + (place % (text.length - first)))),
        'kat.txt',
      );
    } catch (error) {
      return void expect((error as Error).message).toMatch(/^kat\.txt, line \d+: /);
    }
    expect(found).toMatchObject(records.slice(0, found.length));
  });
  fc.assert(property, SEEDED);
});
