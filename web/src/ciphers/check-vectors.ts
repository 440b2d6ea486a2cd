/** Judges a user's vectors against a scheme. */
import type { Progress } from '../workers/answer';
import { firstDifference } from './bytes';
import { misfit, type Cipher } from './cipher';
import { kindNamed } from './kinds';
import type { Vector } from './vector';

/** How many failures a report spells out. All are counted. */
const LISTED_FAILURES = 5000;
/** How many failing records another scheme must pass to be named. */
const SAMPLE = 24;

export interface Failure {
  count: number;
  line: number;
  cause: string;
  wrong?: { byte: number; inFile: Uint8Array; computed: Uint8Array };
}

export interface Report {
  records: number;
  failed: number;
  failures: Failure[];
  /** The name of another scheme that the failing records fit. */
  matches?: string;
}

function faultOf(cipher: Cipher, vector: Vector) {
  const tag = vector.output.length - vector.message.length;
  return cipher.withSizes(vector.nonce.length, tag, () => judge(cipher, vector));
}

function judge(cipher: Cipher, vector: Vector): Omit<Failure, 'count' | 'line'> | undefined {
  const { title, kind, sizes } = cipher.scheme;
  if (vector.kind !== kind.name) {
    return {
      cause: `The record is for ${kindNamed(vector.kind)!.aNoun}; ${title} is ${kind.aNoun}.`,
    };
  }
  const unfit = misfit(cipher.scheme, vector);
  if (unfit) return { cause: unfit };

  if (!vector.valid && kind.decrypt) {
    const accepted = cipher.decrypt(vector, vector.output);
    return accepted ? { cause: 'The file says to refuse it, but its tag is right.' } : undefined;
  }
  const computed = cipher.compute(vector);
  const byte = firstDifference(vector.output, computed);
  if (!vector.valid) {
    return byte === undefined
      ? { cause: 'The file says to refuse it, but it is right.' }
      : undefined;
  }
  if (byte === undefined) return;
  const inTag = kind.layout.outputHoldsMessage && byte >= computed.length - sizes.output;
  const cause =
    vector.output.length === computed.length
      ? `First wrong byte at offset ${byte}${inTag ? ', in the tag' : ''}.`
      : `The output has ${vector.output.length} bytes; ${title} gives ${computed.length}.`;
  return { cause, wrong: { byte, inFile: vector.output, computed } };
}

export async function checkVectors(
  cipher: Cipher,
  vectors: Vector[],
  others: () => Promise<Cipher[]>,
  progress?: Progress,
): Promise<Report> {
  const report: Report = { records: vectors.length, failed: 0, failures: [] };
  const sample: Vector[] = [];
  vectors.forEach((vector, index) => {
    progress?.(index / vectors.length);
    const fault = faultOf(cipher, vector);
    if (!fault) return;
    if (++report.failed <= LISTED_FAILURES) {
      report.failures.push({ count: vector.count, line: vector.line, ...fault });
    }
    // Any scheme refuses a forgery, so those records tell no two apart.
    if (vector.valid && sample.length < SAMPLE) sample.push(vector);
  });
  if (sample.length) {
    const match = (await others()).find((other) => sample.every((v) => !faultOf(other, v)));
    report.matches = match?.scheme.name;
  }
  return report;
}
