/** Bare block ciphers. */
import { counting } from '../bytes';
import type { Kind } from '../kind';
import { NO_INPUTS } from '../vector';

export const KIND: Kind = {
  name: 'cipher',
  aNoun: 'a block cipher',
  takesOneBlock: true,
  layout: {
    written: { Key: 'key', PT: 'message', CT: 'output' },
    output: { CT: ['ciphertext'] },
    without: ['Nonce', 'AD', 'Tag', 'MD'],
    needed: ['Key'],
    outputGrows: true,
  },

  /** 256 blocks: record n + 1 starts its key at n and its plaintext at 255 - n. */
  knownAnswerInputs(sizes) {
    return Array.from({ length: 256 }, (_, n) => ({
      ...NO_INPUTS,
      key: counting(n, sizes.key),
      message: counting(255 - n, sizes.block),
    }));
  },

  compute({ call, at }) {
    call('crypto_cipher_setup', at.context, at.key);
    call('crypto_cipher_encrypt', at.context, at.output, at.input);
  },
};
