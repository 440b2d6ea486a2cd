/** One scheme's C, running as WebAssembly. `featherbench.h` declares the functions called here. */
import type { Scheme } from './scheme';
import type { Inputs } from './vector';

export const MAX_INPUT_BYTES = 131_072;

type CFunction = (...values: (number | bigint)[]) => number;
const BUFFERS = ['key', 'nonce', 'ad', 'input', 'output', 'length', 'context'] as const;

/** Why a scheme cannot take these inputs, or undefined if it can. */
export function misfit({ title, kind, sizes }: Scheme, inputs: Inputs): string | undefined {
  const fixed: [string, number, Uint8Array][] = [
    ['key', sizes.key, inputs.key],
    ['nonce', sizes.nonce, inputs.nonce],
  ];
  if (kind === 'cipher') fixed.push(['block', sizes.block, inputs.message]);
  for (const [name, size, { length }] of fixed) {
    if (length !== size) return `${title} takes a ${name} of ${size} bytes, not ${length}.`;
  }
  if (inputs.message.length > (sizes.longest_message ?? Infinity)) {
    return `${title} takes messages of at most ${sizes.longest_message} bytes.`;
  }
  if (Math.max(inputs.ad.length, inputs.message.length) > MAX_INPUT_BYTES) {
    return 'An input is longer than the limit of 131,072 bytes.';
  }
}

export class Cipher {
  private readonly memory: Uint8Array;
  private readonly at: Record<(typeof BUFFERS)[number], number>;

  static async load(scheme: Scheme, binary: BufferSource): Promise<Cipher> {
    const { instance } = await WebAssembly.instantiate(binary);
    return new Cipher(scheme, instance.exports);
  }

  private constructor(
    public scheme: Scheme,
    private readonly exports: WebAssembly.Exports,
  ) {
    this.call('_initialize');
    const room = Math.max(
      MAX_INPUT_BYTES + Math.max(scheme.sizes.output, ...scheme.other_sizes.tag),
      scheme.sizes.context,
    );
    const addresses = BUFFERS.map((name) => [name, this.call('malloc', room)]);
    this.at = Object.fromEntries(addresses);
    this.memory = new Uint8Array((exports.memory as WebAssembly.Memory).buffer);
  }

  /** Ciphertext then tag, digest, tag or output block, by the scheme's kind. */
  compute(inputs: Inputs): Uint8Array {
    this.write(inputs, inputs.message);
    const { key, nonce, ad, input, output, length, context } = this.at;
    const size = inputs.message.length;
    switch (this.scheme.kind) {
      case 'aead': {
        const [message, extra] = [BigInt(size), BigInt(inputs.ad.length)];
        this.call('crypto_aead_encrypt', output, length, input, message, ad, extra, 0, nonce, key);
        return this.read(this.writtenLength());
      }
      case 'hash':
        this.call('crypto_hash', output, input, BigInt(size));
        break;
      case 'mac':
        this.call('crypto_mac_setup', context, key);
        this.call('crypto_mac', context, output, input, size, nonce);
        break;
      case 'cipher':
        this.call('crypto_cipher_setup', context, key);
        this.call('crypto_cipher_encrypt', context, output, input);
    }
    return this.read(this.scheme.sizes.output);
  }

  /** An AEAD's plaintext, or null if it refuses `sealed`, the ciphertext and tag. */
  decrypt(inputs: Omit<Inputs, 'message'>, sealed: Uint8Array): Uint8Array | null {
    this.write({ ...inputs, message: sealed.subarray(this.scheme.sizes.output) }, sealed);
    const { key, nonce, ad, input, output, length } = this.at;
    const [size, extra] = [BigInt(sealed.length), BigInt(inputs.ad.length)];
    const status = this.call(
      'crypto_aead_decrypt',
      output,
      length,
      0,
      input,
      size,
      ad,
      extra,
      nonce,
      key,
    );
    return status === 0 ? this.read(this.writtenLength()) : null;
  }

  /** Runs `work` with that nonce and tag size, if the scheme allows them. */
  withSizes<T>(nonce: number, output: number, work: () => T): T {
    const usual = this.scheme;
    const { other_sizes } = usual;
    if (!other_sizes.nonce.includes(nonce) || !other_sizes.tag.includes(output)) return work();
    this.scheme = { ...usual, sizes: { ...usual.sizes, nonce, output } };
    this.call('use_sizes', nonce, output);
    try {
      return work();
    } finally {
      this.scheme = usual;
      this.call('use_sizes', usual.sizes.nonce, usual.sizes.output);
    }
  }

  /** The state after the first `steps` steps of the permutation. */
  permute(state: Uint8Array, steps: number): Uint8Array {
    this.memory.set(state, this.at.output);
    this.call('crypto_permutation_steps', this.at.output, steps);
    return this.read(state.length);
  }

  private call(name: string, ...values: (number | bigint)[]): number {
    return (this.exports[name] as CFunction)(...values);
  }

  private write(inputs: Inputs, input: Uint8Array) {
    const problem = misfit(this.scheme, inputs);
    if (problem) throw new Error(problem);
    for (const name of ['key', 'nonce', 'ad'] as const)
      this.memory.set(inputs[name], this.at[name]);
    this.memory.set(input, this.at.input);
  }

  private read(length: number): Uint8Array {
    return this.memory.slice(this.at.output, this.at.output + length);
  }

  private writtenLength(): number {
    return new DataView(this.memory.buffer).getUint32(this.at.length, true);
  }
}
