/** The cost of a packet, from the lengths at which one build was measured. */
import type { Figure } from '../../api/types';
import { ramNeeded } from '../../figures/fit';

export interface Cost {
  cycles: number;
  /** With the caller's buffers. */
  ram: number;
  /** False for an estimate from two other lengths. */
  measured: boolean;
  /** The figure at this length, or else at the nearest. */
  figure: Figure;
}

/** `series` rises in length. One other length says nothing about growth, and gives undefined. */
export function costAt(series: Figure[], bytes: number): Cost | undefined {
  const exact = series.find((figure) => figure.message_bytes === bytes);
  if (exact) return { cycles: exact.cycles, ram: ramNeeded(exact), measured: true, figure: exact };
  if (series.length < 2) return undefined;

  // Between neighbours where there are some. Beyond the ends, two close lengths may share a
  // block and show no growth, so the line runs through the shortest and the longest.
  const above = series.findIndex((figure) => figure.message_bytes > bytes);
  const [low, high] =
    above > 0 ? [series[above - 1]!, series[above]!] : [series[0]!, series.at(-1)!];
  const share = (bytes - low.message_bytes) / (high.message_bytes - low.message_bytes);
  const along = (of: (figure: Figure) => number) =>
    Math.ceil(of(low) + share * (of(high) - of(low)));
  const cycles = along((figure) => figure.cycles);
  if (cycles <= 0) return undefined;
  return { cycles, ram: along(ramNeeded), measured: false, figure: share < 0.5 ? low : high };
}
