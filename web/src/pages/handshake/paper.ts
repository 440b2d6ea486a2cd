/** The totals that Yi, Gong and Mandal publish. Their paper and their slides disagree. */
import type { Catalogue } from '../../figures/catalogue';
import { ALL_CORES } from './state';
import type { Published } from './stored';

const TITLES: Record<string, string> = { wifi: 'Wi-Fi 4-way', coap: 'CoAP 6-way' };

export function paperTotals(catalogue: Catalogue, published: Published[], core: string) {
  const partTitle = (part: string) => catalogue.parts.find(({ name }) => name === part)?.title;
  return published
    .filter(({ target }) => core === ALL_CORES || core === target)
    .map(({ protocol, scheme, part, source, total_ms, remark }) => ({
      label: `${TITLES[protocol]} · ${catalogue.title(scheme)} · paper construction`,
      detail: `${partTitle(part) ?? part}, from the ${source}`,
      total: total_ms,
      remark,
    }))
    .sort((a, b) => a.total - b.total);
}
