import type { Kind } from './scheme';

/** What a scheme is called with. What its kind lacks is empty. */
export interface Inputs {
  key: Uint8Array;
  nonce: Uint8Array;
  ad: Uint8Array;
  message: Uint8Array;
}

export interface Vector extends Inputs {
  kind: Kind;
  /** Ciphertext then tag, tag, digest or output block. */
  output: Uint8Array;
  /** False for a record that must be refused. */
  valid: boolean;
  count: number;
  line: number;
}
