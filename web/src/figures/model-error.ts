/** What is known of how far a target's figures are from a real board's. */
import type { ModelError } from '../api/types';
import { figure, megahertz } from '../format/numbers';
import { listed } from '../format/words';
import { href } from '../url/href';
import { manual } from '../url/manual';
import { targetOnBoard } from './board';
import { distinct, type Catalogue } from './catalogue';

export interface ErrorNote {
  text: string;
  link?: { label: string; href: string };
}

type Clocked = { target: string; mhz: number };

export const errorSize = ({ median_percent, p90_percent }: ModelError) =>
  `${figure(median_percent)}% at the median and ${figure(p90_percent)}% at the 90th percentile`;

/** One for each chip whose error is known, and one for each kind of target that has none. */
export function errorNotes(catalogue: Catalogue, places: Clocked[]): ErrorNote[] {
  const notes: ErrorNote[] = [];
  const unknown = { chips: [] as string[], cores: [] as string[], own: [] as string[] };
  for (const name of distinct(places.map(({ target }) => target))) {
    if (targetOnBoard(name)) continue;
    const target = catalogue.shipped(name);
    if (!target) unknown.own.push(name);
    else if (target.model_error) {
      const error = target.model_error;
      const others = places.filter((it) => it.target === name && it.mhz !== error.mhz);
      const clocks = distinct(others.map(({ mhz }) => megahertz(mhz)));
      notes.push({
        link: { label: `The ${target.title}’s error`, href: href(`chips/${name}`) },
        text:
          `against a real board is ${errorSize(error)}` +
          (clocks.length
            ? `. That is at ${megahertz(error.mhz)}; it is unknown at ${listed(clocks)}.`
            : `, at ${megahertz(error.mhz)}.`),
      });
    } else if (target.core === name && target.verilog) {
      const { calls, worst_percent, manual: page } = target.verilog;
      const size = worst_percent ? `at most ${figure(worst_percent)}%` : 'zero';
      notes.push({
        link: { label: `The ${target.title}’s error`, href: manual(`explanations/${page}`) },
        text: `against its Verilog is ${size} in ${figure(calls)} calls. Its memory never waits: a real chip may be slower.`,
      });
    } else if (target.core !== name) unknown.chips.push(target.title);
    else if (target.accuracy === 'modelled') unknown.cores.push(target.title);
  }
  const { chips, cores, own } = unknown;
  const texts = [
    chips.length && `The error against a real board is unknown for the ${listed(chips)}.`,
    own.length && `The error is unknown for ${listed(own)}, from a user’s chip file.`,
    cores.length &&
      `The error is unknown for the bare ${listed(cores)}, whose memory never waits: a real chip may be slower.`,
  ];
  return [...notes, ...texts.flatMap((text) => (text ? [{ text }] : []))];
}
