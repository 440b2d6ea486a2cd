/** The part of the page's state that decides which figures are fetched. */
import type { JobRequest } from '../../api/types';
import { count } from '../../format/numbers';
import type { Values } from './state';

export interface Conditions extends Pick<Values, 'kind' | 'operation' | 'target' | 'ad' | 'opt'> {
  /** Null where the operation's length is fixed. */
  bytes: number | null;
}

const VERBS: Record<string, string> = {
  encrypt: 'Encrypting',
  decrypt: 'Decrypting',
  hash: 'Hashing',
  mac: 'Tagging',
  verify: 'Verifying the tag of',
};

export const takesAd = ({ kind, operation }: Pick<Values, 'kind' | 'operation'>) =>
  kind === 'aead' && ['encrypt', 'decrypt'].includes(operation);

export function conditionsOf(values: Values): Conditions {
  const { kind, operation, target, opt } = values;
  const isFixed = kind === 'cipher' || operation === 'permutation';
  return {
    kind,
    operation,
    target,
    opt,
    bytes: isFixed ? null : values.bytes,
    ad: takesAd(values) ? values.ad : 0,
  };
}

/** Such as "Encrypting 128 bytes". */
export function workOf({ operation, bytes, ad }: Conditions, what?: string): string {
  if (operation === 'permutation') return 'One permutation call';
  const input = what ?? (bytes === null ? 'one block' : count(bytes, 'byte'));
  const extra = ad ? ` with ${count(ad, 'byte')} of associated data` : '';
  return `${VERBS[operation] ?? `One ${operation} call on`} ${input}${extra}`;
}

export function requestFor(conditions: Conditions): JobRequest {
  const { operation, target, bytes, ad, opt } = conditions;
  return { targets: [target], operation, message_bytes: [bytes ?? 0], ad_bytes: [ad], opt: [opt] };
}
