/** The schemes that were compiled to WebAssembly, as `wasm/ciphers` describes them. */

export type Kind = 'aead' | 'hash' | 'mac' | 'cipher';

export interface Scheme {
  name: string;
  title: string;
  kind: Kind;
  standing: string;
  summary: string;
  colour: number;
  /** In bytes. `output` is the tag, digest or output block, and `block` a cipher's input. */
  sizes: Record<'key' | 'nonce' | 'output' | 'block' | 'context', number> & {
    longest_message: number | null;
  };
  /** What a vector file may have instead. */
  other_sizes: Record<'nonce' | 'tag', number[]>;
  vectors: {
    sha256: string;
    official: boolean;
    starts: Record<'key' | 'nonce' | 'message' | 'ad', number>;
  };
  permutation: { state_bytes: number; steps: number; cell_bits: number } | null;
}

const described = import.meta.glob<Scheme>('../../../wasm/dist/ciphers/*.json', {
  eager: true,
  import: 'default',
});

export const SCHEMES = Object.values(described).sort((a, b) => a.colour - b.colour);
