import { counting, NO_BYTES } from './bytes';

/** In bytes. `output` is the tag, digest or output block, and `block` a cipher's input. */
export type Sizes = Record<'key' | 'nonce' | 'output' | 'block', number>;

/** The first byte of each input of the known-answer text, which then counts upwards. */
export type Starts = Record<keyof Inputs, number>;

/** What a scheme is called with. What its kind lacks is empty. */
export interface Inputs {
  key: Uint8Array;
  nonce: Uint8Array;
  ad: Uint8Array;
  message: Uint8Array;
}

export const NO_INPUTS: Inputs = {
  key: NO_BYTES,
  nonce: NO_BYTES,
  ad: NO_BYTES,
  message: NO_BYTES,
};

export interface Vector extends Inputs {
  kind: string;
  /** Ciphertext then tag, tag, digest or output block. */
  output: Uint8Array;
  /** False for a record that must be refused. */
  valid: boolean;
  count: number;
  line: number;
}

/** NIST LWC's set for hashes: messages of 0 to 1,024 bytes, under one key and nonce if any. */
export function everyLength(sizes: Sizes, starts: Starts): Inputs[] {
  const [key, nonce] = [counting(starts.key, sizes.key), counting(starts.nonce, sizes.nonce)];
  const longest = counting(starts.message, 1024);
  return Array.from({ length: 1025 }, (_, n) => ({
    ...NO_INPUTS,
    key,
    nonce,
    message: longest.subarray(0, n),
  }));
}
