/** What the vectors page does with a cipher besides checking vectors. */
import { counting, differingBits, flipBit, NO_BYTES } from './bytes';
import type { Cipher } from './cipher';

export interface Step {
  state: Uint8Array;
  /** The state that began with one bit flipped. */
  twin: Uint8Array;
  differing: number[];
}

export function diffusion(cipher: Cipher, bit: number): Step[] {
  const { state_bytes, steps, cell_bits } = cipher.scheme.permutation!;
  const start = counting(0, state_bytes).map((byte) => byte % 2 ** cell_bits);
  return Array.from({ length: steps + 1 }, (_, count) => {
    const state = cipher.permute(start, count);
    const twin = cipher.permute(flipBit(start, bit, cell_bits), count);
    return { state, twin, differing: differingBits(state, twin, cell_bits) };
  });
}

const BATCH_MS = 20;
const BATCHES = 7;

/** Browsers blur their clock, so this times batches; the fastest was the least disturbed. */
export function bytesPerSecond(cipher: Cipher, messageBytes: number): number {
  const { kind, sizes } = cipher.scheme;
  const inputs = {
    key: counting(0, sizes.key),
    nonce: counting(0, sizes.nonce),
    ad: NO_BYTES,
    message: counting(0, kind.takesOneBlock ? sizes.block : messageBytes),
  };
  const bytesPerCall = kind.takesOneBlock ? sizes.output : messageBytes;
  let [calls, best] = [1, 0];
  for (let batches = 0; batches < BATCHES;) {
    const start = performance.now();
    for (let call = 0; call < calls; call++) cipher.compute(inputs);
    const elapsed = performance.now() - start;
    if (elapsed < BATCH_MS) {
      calls *= 2;
    } else {
      best = Math.max(best, (1000 * calls * bytesPerCall) / elapsed);
      batches++;
    }
  }
  return best;
}
