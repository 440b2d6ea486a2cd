/** Regenerates a scheme's known-answer text by the rule of the runner's `vectors.py`. */
import { sha256 } from '@noble/hashes/sha2';
import type { Progress } from '../workers/answer';
import { counting, NO_BYTES, toHex, toUpperHex } from './bytes';
import type { Cipher } from './cipher';
import type { Kind, Scheme } from './scheme';
import type { Inputs } from './vector';

const LABELS: Record<Kind, Record<string, keyof Inputs | 'output'>> = {
  aead: { Key: 'key', Nonce: 'nonce', PT: 'message', AD: 'ad', CT: 'output' },
  hash: { Msg: 'message', MD: 'output' },
  mac: { Key: 'key', Nonce: 'nonce', Msg: 'message', Tag: 'output' },
  cipher: { Key: 'key', PT: 'message', CT: 'output' },
};

function knownAnswerInputs({ kind, sizes, vectors: { starts } }: Scheme): Inputs[] {
  const key = counting(starts.key, sizes.key);
  const nonce = counting(starts.nonce, sizes.nonce);
  const records = (length: number, vary: (n: number) => Partial<Inputs>) =>
    Array.from({ length }, (_, n) => ({ key, nonce, ad: NO_BYTES, message: NO_BYTES, ...vary(n) }));
  if (kind === 'aead') {
    return records(33 * 33, (n) => ({
      message: counting(starts.message, Math.floor(n / 33)),
      ad: counting(starts.ad, n % 33),
    }));
  }
  if (kind === 'cipher') {
    return records(256, (n) => ({
      key: counting(n, sizes.key),
      message: counting(255 - n, sizes.block),
    }));
  }
  const longest = counting(starts.message, 1024);
  return records(1025, (n) => ({ message: longest.subarray(0, n) }));
}

export function runKnownAnswers(cipher: Cipher, progress?: Progress) {
  const start = performance.now();
  const labels = Object.entries(LABELS[cipher.scheme.kind]);
  const records = knownAnswerInputs(cipher.scheme).map((inputs, index, all) => {
    progress?.(index / all.length);
    const record = { ...inputs, output: cipher.compute(inputs) };
    const lines = labels.map(([label, field]) => `${label} = ${toUpperHex(record[field])}\n`);
    return `Count = ${index + 1}\n${lines.join('')}\n`;
  });
  const text = records.join('');
  const digest = toHex(sha256(text));
  return {
    text,
    sha256: digest,
    matches: digest === cipher.scheme.vectors.sha256,
    records: records.length,
    seconds: (performance.now() - start) / 1000,
  };
}

export type KnownAnswerRun = ReturnType<typeof runKnownAnswers>;
