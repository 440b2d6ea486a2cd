/** One function of a profile, as lines to read. */
import type { Instruction } from '../../api/types';

export interface Line {
  /** A line number or an address. Empty for a heading or a break. */
  place: string;
  text: string;
  cycles?: number;
  count?: number;
}

const CONTEXT = 3;

/** The source lines that ran, with a few around them, file by file. */
export function sourceLines(instructions: Instruction[], sources: Record<string, string>): Line[] {
  return Object.entries(sources).flatMap(([name, source]) => {
    const cycles = new Map<number, number>();
    for (const { file, line, cycles: own } of instructions) {
      if (file === name && line) cycles.set(line, (cycles.get(line) ?? 0) + own);
    }
    const near = new Set(
      [...cycles.keys()].flatMap((line) =>
        Array.from({ length: 2 * CONTEXT + 1 }, (_, i) => line - CONTEXT + i),
      ),
    );
    const lines = source.split(/\r?\n/).flatMap((text, index): Line[] => {
      const number = index + 1;
      if (!near.has(number)) return [];
      const heading =
        number === 1 || !near.has(number - 1) ? [{ place: '', text: `${name}:${number}` }] : [];
      return [...heading, { place: String(number), text, cycles: cycles.get(number) }];
    });
    return lines;
  });
}

export function instructionLines(instructions: Instruction[]): Line[] {
  return instructions.flatMap(({ address, text, cycles, count, file, line }, index): Line[] => {
    const before = instructions[index - 1];
    // Assembly has a source line for nearly every instruction, so only a jump is worth a heading.
    const follows = before?.file === file && Math.abs((line ?? 0) - (before.line ?? 0)) <= CONTEXT;
    const heading = file && !follows ? [{ place: '', text: `${file}:${line}` }] : [];
    return [...heading, { place: address.toString(16).padStart(4, '0'), text, cycles, count }];
  });
}
