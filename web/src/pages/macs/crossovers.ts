/** Where one MAC overtakes another as messages grow. */

export interface Line {
  label: string;
  /** By rising x. */
  points: { x: number; y: number }[];
}

export interface Crossover {
  /** Cheaper before and after it. */
  before: string;
  after: string;
  /** The measured lengths on either side, and the estimate on straight lines between them. */
  from: number;
  to: number;
  at: number;
  /** No other line is cheaper there. */
  isLead: boolean;
}

function valueAt({ points }: Line, x: number): number | undefined {
  const index = points.findIndex((point) => point.x >= x);
  const [left, right] = [points[index - 1], points[index]];
  if (right?.x === x) return right.y;
  if (!left || !right) return undefined;
  return left.y + ((right.y - left.y) * (x - left.x)) / (right.x - left.x);
}

/** Only lengths at which both were measured count, and a tie decides nothing. */
function crossingsOf(one: Line, other: Line): Omit<Crossover, 'isLead'>[] {
  const gaps = one.points.flatMap(({ x, y }) => {
    const rival = other.points.find((point) => point.x === x);
    return rival && rival.y !== y ? [{ x, gap: y - rival.y }] : [];
  });
  return gaps.slice(1).flatMap((right, index) => {
    const left = gaps[index]!;
    if (left.gap < 0 === right.gap < 0) return [];
    const [before, after] = left.gap < 0 ? [one, other] : [other, one];
    const at = left.x + ((right.x - left.x) * left.gap) / (left.gap - right.gap);
    return [{ before: before.label, after: after.label, from: left.x, to: right.x, at }];
  });
}

export function crossovers(lines: Line[]): Crossover[] {
  const found = lines.flatMap((one, index) =>
    lines.slice(index + 1).flatMap((other) =>
      crossingsOf(one, other).map((crossing) => {
        const cost = valueAt(one, crossing.at)!;
        const others = lines.filter((line) => line !== one && line !== other);
        const isLead = others.every((line) => (valueAt(line, crossing.at) ?? Infinity) >= cost);
        return { ...crossing, isLead };
      }),
    ),
  );
  return found.sort((a, b) => a.at - b.at);
}

export function cheapestAt(lines: Line[], x: number): Line | undefined {
  const cost = (line: Line) => valueAt(line, x) ?? Infinity;
  return lines.filter((line) => cost(line) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}
