/** The part of the page's state that decides which figures are fetched. */
import type { JobRequest } from '../../api/types';
import type { Catalogue } from '../../figures/catalogue';
import { count } from '../../format/numbers';
import type { Values } from './state';

export interface Conditions extends Pick<Values, 'kind' | 'operation' | 'target' | 'ad' | 'opt'> {
  /** Null where the operation's length is fixed. */
  bytes: number | null;
}

export function conditionsOf(catalogue: Catalogue, values: Values): Conditions {
  const { kind, operation, target, opt } = values;
  const { fixed_length, takes_ad } = catalogue.operation(kind, operation)!;
  return {
    kind,
    operation,
    target,
    opt,
    bytes: fixed_length ? null : values.bytes,
    ad: takes_ad ? values.ad : 0,
  };
}

/** Such as "Encrypting 128 bytes", or with `what` in place of the length. */
export function workOf(catalogue: Catalogue, conditions: Conditions, what?: string): string {
  const { kind, operation, bytes, ad } = conditions;
  const { doing, fixed_length } = catalogue.operation(kind, operation)!;
  const work = fixed_length
    ? (doing ?? `One ${operation} call`)
    : `${doing ?? `One ${operation} call on`} ${what ?? count(bytes!, 'byte')}`;
  return ad ? `${work} with ${count(ad, 'byte')} of associated data` : work;
}

export function requestFor(conditions: Conditions): JobRequest {
  const { operation, target, bytes, ad, opt } = conditions;
  return { targets: [target], operation, message_bytes: [bytes ?? 0], ad_bytes: [ad], opt: [opt] };
}
