/** Which records a scheme can run, and why it cannot run the others. Twin of `suiting.py`. */
import { MAX_LENGTH } from '../api/limits';
import { capitalised } from '../format/words';
import { misfit } from './cipher';
import { kindNamed } from './kinds';
import type { Scheme } from './scheme';
import type { Vector } from './vector';

/** What the record has of the output beside the part that grows with the message. */
function tagBytesOf({ kind, sizes }: Scheme, vector: Vector): number {
  if (vector.tagBytes !== undefined) return vector.tagBytes;
  if (!vector.valid) return sizes.output;
  return vector.output.length - (kind.layout.outputHoldsMessage ? vector.message.length : 0);
}

/** A record asks an XOF for as much as it gives. */
export const asked = (vector: Vector): Vector => ({ ...vector, outputBytes: vector.output.length });

/** The scheme with the record's sizes, as far as it allows them. */
export function resizedFor(scheme: Scheme, vector: Vector): Scheme {
  const { sizes, other_sizes: others } = scheme;
  const [key, nonce, tag] = [vector.key.length, vector.nonce.length, tagBytesOf(scheme, vector)];
  const resized = {
    key: others.any_key && key && key <= MAX_LENGTH ? key : sizes.key,
    nonce: others.nonce.includes(nonce) ? nonce : sizes.nonce,
    output: others.tag.includes(tag) ? tag : sizes.output,
  };
  return { ...scheme, sizes: { ...sizes, ...resized } };
}

/** An XOF's records are written as a hash's. */
export const isOfItsKind = ({ kind }: Scheme, vector: Vector) =>
  vector.kind === (kind.recordsOf ?? kind.name);

/** Why the scheme cannot run the record, as a sentence, or undefined if it can. */
export function unsuited(scheme: Scheme, vector: Vector): string | undefined {
  const { title, kind, sizes, vectors } = scheme;
  const [own, named] = [vectors.algorithm.toUpperCase(), vector.algorithm];
  if (own && named && own !== named) return `It is for ${named}.`;
  if (!isOfItsKind(scheme, vector)) {
    return `It is for ${kindNamed(vector.kind)!.aNoun}; ${title} is ${kind.aNoun}.`;
  }
  if (vector.skipped) return `${capitalised(vector.skipped)}.`;
  if (kind.usualOutputBytes) return misfit(scheme, asked(vector));
  if (vector.chain?.outputRange) return `It asks for outputs of many lengths; ${title} gives one.`;
  const [unfit, tag] = [misfit(scheme, vector), tagBytesOf(scheme, vector)];
  if (unfit || tag === sizes.output) return unfit;
  if (tag + (vector.cutBytes ?? 0) !== sizes.output) {
    const noun = kind.layout.outputHoldsMessage || vector.tagBytes ? 'a tag' : 'an output';
    return `${title} gives ${noun} of ${sizes.output} bytes, not ${tag}.`;
  }
  if (!vector.valid) {
    return `It must be refused for a shortened tag, and ${title} checks only whole ones.`;
  }
}
