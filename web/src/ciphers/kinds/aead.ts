/** Authenticated encryption with associated data, in NIST LWC's interface. */
import { counting } from '../bytes';
import type { Kind } from '../kind';

export const KIND: Kind = {
  name: 'aead',
  aNoun: 'an AEAD',
  takesAd: true,
  writesLength: true,
  layout: {
    written: { Key: 'key', Nonce: 'nonce', PT: 'message', AD: 'ad', CT: 'output' },
    output: { CT: ['ciphertext'], Tag: ['mac'] },
    withAny: ['Nonce', 'AD', 'Tag'],
    without: ['MD'],
    needed: ['Key', 'Nonce'],
    outputHoldsMessage: true,
    outputGrows: true,
  },

  /** NIST LWC's set: every pair of lengths up to 32. */
  knownAnswerInputs(sizes, starts) {
    const [key, nonce] = [counting(starts.key, sizes.key), counting(starts.nonce, sizes.nonce)];
    return Array.from({ length: 33 * 33 }, (_, n) => ({
      key,
      nonce,
      message: counting(starts.message, Math.floor(n / 33)),
      ad: counting(starts.ad, n % 33),
    }));
  },

  compute({ call, at, bytes }) {
    const data = [at.input, BigInt(bytes.input), at.ad, BigInt(bytes.ad)];
    call('crypto_aead_encrypt', at.output, at.length, ...data, 0, at.nonce, at.key);
  },

  decrypt({ call, at, bytes }) {
    const data = [at.input, BigInt(bytes.input), at.ad, BigInt(bytes.ad)];
    return call('crypto_aead_decrypt', at.output, at.length, 0, ...data, at.nonce, at.key) === 0;
  },
};
