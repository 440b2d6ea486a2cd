import { MAX_LENGTH } from '../../api/limits';
import { SUPPLY_PARAMS, type SupplyEdits } from '../../energy/supply';
import type { Catalogue } from '../../figures/catalogue';
import { kindParam } from '../../figures/kinds';
import { decimal, integer, oneOf, optional, someOf, type Params } from '../../url/query';

export interface Values extends SupplyEdits {
  part: string;
  /** Null for the clock at which the part's current is stated. */
  mhz: number | null;
  kind: string;
  bytes: number;
  tables: string[];
}

export function paramsFor(catalogue: Catalogue): Params<Values> {
  const parts = catalogue.parts.map(({ name }) => name);
  return {
    ...SUPPLY_PARAMS,
    part: oneOf(parts, parts[0]!),
    mhz: optional(decimal(16, 0.001, 10_000)),
    kind: kindParam(catalogue.kinds),
    bytes: integer(128, 1, MAX_LENGTH),
    tables: someOf<string>(['keystream', 'frames', 'energy']),
  };
}
