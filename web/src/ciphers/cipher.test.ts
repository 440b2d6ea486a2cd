import { createCipheriv } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MAX_LENGTH } from '../api/limits';
import { counting, flipBit } from './bytes';
import { checkVectors } from './check-vectors';
import { Cipher } from './cipher';
import { diffusion } from './experiments';
import { runKnownAnswers } from './known-answers';
import { COMPILED, runnable, SCHEMES } from './scheme';
import { readVectors } from './vector-file';

const inRepository = (path: string) => new URL(`../../../${path}`, import.meta.url);
const ciphers = await Promise.all(
  SCHEMES.map((scheme) =>
    Cipher.load(scheme, readFileSync(inRepository(`wasm/dist/ciphers/${scheme.name}.wasm`))),
  ),
);
const named = (name: string) => ciphers.find((cipher) => cipher.scheme.name === name)!;
const everyCipher = async () => ciphers;
const vectorsOf = (name: string) =>
  readVectors(Buffer.from(runKnownAnswers(named(name)).text), name);

test('every folder of crypto/ was compiled', () => {
  const folders = Object.keys(import.meta.glob('../../../crypto/*/scheme.toml'));
  expect(COMPILED.map((scheme) => scheme.name).sort()).toEqual(
    folders.map((path) => path.split('/').at(-2)).sort(),
  );
});

test('a scheme is left out only if the browser has no module for its kind', () => {
  const hash = COMPILED.find(({ name }) => name === 'ace-hash')!;
  const found = runnable([{ ...hash, name: 'stranger', kind: 'unheard-of' }, hash]);
  expect(found.map(({ name }) => name)).toEqual(['ace-hash']);
  expect(SCHEMES.map(({ kind }) => kind.name)).toEqual(
    expect.arrayContaining(['aead', 'cipher', 'hash', 'mac']),
  );
});

describe.each(SCHEMES)('$name', ({ name, kind, sizes, permutation, vectors }) => {
  const cipher = named(name);

  test('regenerates its pinned known answers', () => {
    expect(runKnownAnswers(cipher).sha256).toBe(vectors.sha256);
  });

  if (kind.decrypt) {
    test('decrypts the longest message, and refuses a flipped bit or half a tag', () => {
      const inputs = {
        key: counting(1, sizes.key),
        nonce: counting(2, sizes.nonce),
        ad: counting(3, 5),
        message: counting(4, sizes.longest_message ?? MAX_LENGTH),
      };
      const sealed = cipher.compute(inputs);
      expect(Buffer.compare(cipher.decrypt(inputs, sealed)!, inputs.message)).toBe(0);
      expect(cipher.decrypt(inputs, flipBit(sealed, 9))).toBeNull();
      expect(cipher.decrypt(inputs, sealed.subarray(0, sizes.output / 2))).toBeNull();
    });
  }

  if (permutation) {
    test('spreads one flipped bit over about half of its state', () => {
      const steps = diffusion(cipher, 10);
      const share =
        steps.at(-1)!.differing.length / (permutation.state_bytes * permutation.cell_bits);
      expect(steps[0]!.differing).toEqual([10]);
      expect(Math.abs(share - 0.5)).toBeLessThan(0.15);
    });
  }
});

describe("a user's vectors", () => {
  const spix = named('spix');
  const vectors = vectorsOf('spix');

  test('fail at the first wrong byte of the altered record only', async () => {
    const altered = vectors.with(99, {
      ...vectors[99]!,
      output: flipBit(vectors[99]!.output, 8 * 5),
    });
    expect(await checkVectors(spix, altered, everyCipher)).toMatchObject({
      records: 1089,
      failed: 1,
      matches: undefined,
      failures: [{ count: 100, line: 694, cause: 'First wrong byte at offset 5, in the tag.' }],
    });
  });

  test.each(['wage', 'ace-hash'])('of %s are recognised', async (name) => {
    const report = await checkVectors(spix, vectorsOf(name), everyCipher);
    expect(report).toMatchObject({ failed: report.records, matches: name });
  });

  test('marked as forgeries pass only if they are refused', async () => {
    const genuine = { ...vectors[0]!, valid: false };
    const forged = { ...genuine, count: 2, output: flipBit(genuine.output, 0) };
    const { failures } = await checkVectors(spix, [genuine, forged], everyCipher);
    expect(failures.map((failure) => failure.count)).toEqual([1]);
  });

  test('with a key of another size fail', async () => {
    const { failures } = await checkVectors(
      spix,
      [{ ...vectors[0]!, key: counting(0, 32) }],
      everyCipher,
    );
    expect(failures[0]!.cause).toBe('SPIX takes a key of 16 bytes, not 32.');
  });
});

test("CCM vectors of other sizes pass, and leave the scheme's own in place", async () => {
  const [cipher, key, message] = [named('aes128-ccm'), counting(1, 16), counting(2, 21)];
  const vectors = [
    [7, 16],
    [12, 8],
    [13, 10],
    [13, 8],
  ].map(([nonceBytes, authTagLength]) => {
    const nonce = counting(3, nonceBytes!);
    const node = createCipheriv('aes-128-ccm', key, nonce, { authTagLength: authTagLength! });
    const output = Buffer.concat([node.update(message), node.final(), node.getAuthTag()]);
    const record = { kind: 'aead' as const, valid: true, count: 1, line: 1 };
    return { ...record, key, nonce, ad: new Uint8Array(), message, output };
  });
  expect((await checkVectors(cipher, vectors, async () => [])).failures).toEqual([]);
  expect(runKnownAnswers(cipher).sha256).toBe(cipher.scheme.vectors.sha256);
});
