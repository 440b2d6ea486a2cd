/** A key agreement's time and energy in parts, and the handshakes that it is set beside. */
import { sum } from 'd3-array';
import { distinct, type Catalogue } from '../../figures/catalogue';
import { figure } from '../../format/numbers';
import { listed } from '../../format/words';
import { accuracyOf, COLOURS, linkOf, type Handshake, type Part } from './stored';

/** On the host its share of the time is not known, and is null. */
export const agreesOnKey = ({ shares }: Handshake) => (shares.public_key_ms ?? -1) !== 0;

/** The ends whose public-key work ran on code that is not tuned. */
export const untunedEnds = ({ ends }: Handshake) =>
  ends.filter((end) => end.public_key_cycles && end.implementation === 'ref');

export function untunedWarning(catalogue: Catalogue, runs: Handshake[]): string | undefined {
  const targets = distinct(runs.flatMap(untunedEnds).map((it) => catalogue.targetTitle(it.target)));
  if (!targets.length) return undefined;
  return `The public-key code on the ${listed(targets)} is ref, which is not tuned. Its time is no fair match for a handshake that runs tuned code.`;
}

export const energy = (microjoules: number) =>
  microjoules < 1000 ? `${figure(microjoules)} µJ` : `${figure(microjoules / 1000)} mJ`;

/** Of both ends, unless either has no estimate. */
export function energyOf({ ends }: Handshake) {
  if (ends.some((end) => !end.energy)) return undefined;
  return {
    processors: sum(ends, (end) => end.energy!.processor_uj),
    radios: sum(ends, (end) => end.energy!.radio_uj),
  };
}

export function workParts(
  run: Handshake,
  publicKey: number,
  symmetric: number,
  air: number,
): Part[] {
  const accuracy = accuracyOf(run);
  return [
    { name: 'public-key work', colour: COLOURS.publicKey, accuracy, ms: publicKey },
    { name: 'symmetric work', colour: COLOURS.symmetric, accuracy, ms: symmetric },
    { name: 'on the air', colour: COLOURS.air, accuracy: run.link.basis, ms: air },
  ];
}

/** They add up to the total. */
export function splitOf(run: Handshake): Part[] {
  const { public_key_ms, computing_ms, air_ms, waiting_ms } = run.shares;
  const publicKey = public_key_ms ?? 0;
  return [
    ...workParts(run, publicKey, computing_ms - publicKey, air_ms),
    { name: 'waiting', colour: COLOURS.idle, accuracy: 'modelled', ms: waiting_ms },
  ];
}

const settingOf = (run: Handshake) =>
  [linkOf(run), ...run.ends.map(({ target, clock_mhz }) => `${target} ${clock_mhz}`)].join();

/**
 * For each link and pair of ends that has a key agreement: the fastest run of every other protocol
 * there, and the agreement. That is the one on show if it can be, and else the fastest.
 */
export function comparisons(runs: Handshake[], shown?: Handshake) {
  const ranked = runs.filter((run) => run.established).toSorted((a, b) => a.total_ms - b.total_ms);
  const agreements = [...(shown?.established ? [shown] : []), ...ranked].filter(
    (run) => run.shares.public_key_ms,
  );
  const firstOfEach = (list: Handshake[], keyOf: (run: Handshake) => string) =>
    list.filter((run, i) => list.findIndex((it) => keyOf(it) === keyOf(run)) === i);
  return firstOfEach(agreements, settingOf).map((agreement) => ({
    agreement,
    others: firstOfEach(
      ranked.filter((run) => !agreesOnKey(run) && settingOf(run) === settingOf(agreement)),
      ({ protocol }) => protocol,
    ),
  }));
}
