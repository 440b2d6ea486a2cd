/** What the charts of energy have in common. */
import { api } from '../api/api';
import type { Figure, Part } from '../api/types';
import type { ChartView } from '../charts/table';
import type { Catalogue } from '../figures/catalogue';
import type { Supply } from './supply';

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
