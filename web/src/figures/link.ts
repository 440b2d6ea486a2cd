import type { Figure } from '../api/types';
import { href } from '../url/href';

/** The charts in which a figure stands. */
export function comparisonLink({ kind, operation, target, message_bytes, ad_bytes, opt }: Figure) {
  return href('compare', { kind, operation, target, bytes: message_bytes, ad: ad_bytes, opt });
}
