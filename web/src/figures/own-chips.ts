/** The server says where code runs only for the shipped targets. A user's chip follows its core. */
import type { OwnChip, Target } from '../api/types';
import type { Scheme } from './schemes';

export function withOwnChips(schemes: Scheme[], shipped: Target[], own: OwnChip[]): Scheme[] {
  if (!own.length) return schemes;
  const coreOf = (name: string) => shipped.find((it) => it.name === name)?.core;
  // Code that runs on a core's chips but not on the bare core needs their floating-point unit.
  const runs = ({ target: { core }, chip }: OwnChip, names: string[]) =>
    names.some((name) => name === core || (chip.fpu && coreOf(name) === core));
  const extended = (names: string[]) => [
    ...names,
    ...own.filter((it) => runs(it, names)).map(({ target }) => target.name),
  ];
  return schemes.map((scheme) => ({
    ...scheme,
    implementations: scheme.implementations.map((it) => ({
      ...it,
      targets: extended(it.targets),
      runsOn: it.runsOn && extended(it.runsOn),
    })),
  }));
}
