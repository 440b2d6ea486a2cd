/** Regenerates a scheme's known-answer text. `known_answer_cases.json` binds it to the runner's. */
import { sha256 } from '@noble/hashes/sha2';
import type { Progress } from '../workers/answer';
import { toHex } from './bytes';
import type { Cipher } from './cipher';
import { recordText } from './layout';

export function runKnownAnswers(cipher: Cipher, progress?: Progress) {
  const start = performance.now();
  const { kind, sizes, vectors } = cipher.scheme;
  const records = kind.knownAnswerInputs(sizes, vectors.starts).map((inputs, index, all) => {
    progress?.(index / all.length);
    return recordText(kind.layout, index + 1, { ...inputs, output: cipher.compute(inputs) });
  });
  const text = records.join('');
  const digest = toHex(sha256(text));
  return {
    text,
    sha256: digest,
    matches: digest === vectors.sha256,
    records: records.length,
    seconds: (performance.now() - start) / 1000,
  };
}

export type KnownAnswerRun = ReturnType<typeof runKnownAnswers>;
