import { api } from '../api/api';
import { IS_STATIC } from '../api/mode';
import type { Figure } from '../api/types';
import { href } from '../url/href';
import type { Catalogue } from './catalogue';
import { clockQuery, isOnChip } from './place';

/** The charts in which a figure stands. A real board's stands beside its core. */
export function comparisonLink(catalogue: Catalogue, figure: Figure) {
  const { kind, operation, target, core, message_bytes, ad_bytes, output_bytes, opt } = figure;
  const place = catalogue.target(target) ? { target, ...clockQuery(figure) } : { target: core };
  const lengths = {
    bytes: message_bytes,
    ad: ad_bytes,
    ...(output_bytes && { output: output_bytes }),
  };
  return href('compare', { kind, operation, ...place, ...lengths, opt });
}

/** The Choose page, for a figure's packets on its chip. */
export function choiceLink(catalogue: Catalogue, figure: Figure): string | undefined {
  const { kind, target, message_bytes: bytes, opt } = figure;
  if (!catalogue.kind(kind)?.takes_packets || !catalogue.part(target)) return undefined;
  return href('choose', { kind, target, ...clockQuery(figure), bytes, opt });
}

/** The very source that gave a figure, if it is on offer. On a chip, the clock helps choose it. */
export function sourceLink(catalogue: Catalogue, figure: Figure): string | undefined {
  const target = catalogue.shipped(figure.target);
  if (!target || figure.upload_id || figure.accuracy === 'timed') return undefined;
  if (!isOnChip(figure) || figure.mhz === target.mhz) return api.sourceAddress(figure);
  return IS_STATIC ? undefined : api.sourceAddress(figure, figure.mhz);
}
