import { api } from '../../api/api';
import type { Figure, Kind, Part } from '../../api/types';
import type { ChartView } from '../../charts/table';
import { SUPPLY_PARAMS, type Supply, type SupplyEdits } from '../../energy/supply';
import { MAX_LENGTH, type Catalogue } from '../../figures/catalogue';
import { decimal, integer, oneOf, optional, someOf, type Params } from '../../url/query';

export interface Values extends SupplyEdits {
  part: string;
  /** Null for the clock at which the part's current is stated. */
  mhz: number | null;
  kind: Kind;
  bytes: number;
  tables: string[];
}

export function paramsFor(catalogue: Catalogue): Params<Values> {
  const parts = catalogue.parts.map(({ name }) => name);
  return {
    ...SUPPLY_PARAMS,
    part: oneOf(parts, parts[0]!),
    mhz: optional(decimal(16, 0.001, 10_000)),
    kind: oneOf<Kind>(catalogue.kinds, 'aead'),
    bytes: integer(128, 1, MAX_LENGTH),
    tables: someOf<string>(['keystream', 'frames', 'energy']),
  };
}

/** What each card of the page is given. */
export interface CardProps {
  catalogue: Catalogue;
  part: Part;
  supply: Supply;
  /** Of the part's core, by its usual compiler and level. */
  figures: Figure[];
  view: ChartView;
}

export async function figuresOn(catalogue: Catalogue, { target }: Part): Promise<Figure[]> {
  const compiler = catalogue.target(target)?.compilers[0];
  const { figures } = await api.figures({ target, opt: catalogue.levels[0], compiler });
  return figures.filter((it) => !it.core_options.length && catalogue.scheme(it.scheme));
}

/** A session's key is set up once, and the paper leaves that out too. */
export const keyedCycles = (figure: Figure) => figure.cycles - figure.setup_cycles;

export const fitsPart = (figure: Figure, part: Part) =>
  figure.ram_bytes + figure.buffer_bytes <= part.ram_bytes &&
  figure.flash_bytes + figure.startup_bytes + part.vector_bytes <= part.flash_bytes;
