/** Holds a figure's binary to the verdict on leaks that is demanded. */
import type { CurrentLeak, Figure, JobRequest } from '../../api/types';
import { distinct, type Catalogue } from '../../figures/catalogue';
import { isTracked } from '../../figures/leaks';
import { jobAt } from '../../figures/place';
import type { Values } from './state';

const SEVERITY = ['none-found', 'address', 'timing'];

export interface Examined {
  /** Of those that were found by tracking. */
  worst?: CurrentLeak;
  /** Every direction has one. */
  isComplete: boolean;
}

export function examined(figure: Figure, leaks: CurrentLeak[]): Examined {
  const own = leaks.filter((leak) => isTracked(leak) && leak.result_ids.includes(figure.id));
  const directions = own.find((leak) => leak.operation === figure.operation)?.directions;
  const [worst] = own
    .filter((leak) => leak.directions.includes(figure.operation))
    .sort((a, b) => SEVERITY.indexOf(b.verdict) - SEVERITY.indexOf(a.verdict));
  const isComplete = directions?.every((name) => own.some((leak) => leak.operation === name));
  return { worst, isComplete: Boolean(isComplete) };
}

/** Nothing, while a direction that has no verdict could make it worse. */
export const settled = ({ worst, isComplete }: Examined) =>
  isComplete || worst?.verdict === 'timing' ? worst?.verdict : undefined;

/** Why it does not meet the demand, if it does not. */
export function objection({ worst, isComplete }: Examined, demand: Values['leaks']) {
  if (demand === 'any') return undefined;
  if (worst && SEVERITY.indexOf(worst.verdict) > SEVERITY.indexOf(demand)) {
    const reason = `It leaks (${worst.verdict}) in ${worst.operation}, at ${worst.where}. ${worst.detail}`;
    return { reason, unexamined: false };
  }
  return isComplete
    ? undefined
    : { reason: 'It fits, but is not examined for leaks here.', unexamined: true };
}

/** The figures are of one place, operation and level. */
export function searchesFor(catalogue: Catalogue, figures: Figure[]): JobRequest[] {
  return distinct(figures.map((it) => it.compiler)).flatMap((compiler) => {
    const own = figures.filter((it) => it.compiler === compiler);
    const { operation, opt } = own[0]!;
    const conditions = { ...jobAt(own[0]!), operation, compiler, opt: [opt] };
    return catalogue.requests({ ...conditions, kind: 'leakage' }, own);
  });
}
