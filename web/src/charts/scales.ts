import { scaleLinear, scaleLog } from 'd3-scale';

export const SCALE_KINDS = ['linear', 'log'] as const;
export type ScaleKind = (typeof SCALE_KINDS)[number];

export interface Axis {
  at(value: number): number;
  ticks: number[];
}

/** An axis that holds every value. A linear one starts at zero, so that lengths compare. */
export function axisFor(
  kind: ScaleKind,
  values: number[],
  range: [number, number],
  tickSpacing = 80,
): Axis {
  const room = Math.max(2, Math.floor(Math.abs(range[1] - range[0]) / tickSpacing));
  const positive = values.filter((value) => value > 0);
  if (!positive.length) positive.push(1);
  const [least, most] = [Math.min(...positive), Math.max(...positive)];
  if (kind === 'linear') {
    const scale = scaleLinear([0, most], range).nice(Math.max(room, 5));
    return { at: scale, ticks: scale.ticks(room) };
  }
  const steps = roundSteps(least, most);
  const scale = scaleLog([steps[0]!, steps.at(-1)!], range).clamp(true);
  const decades = steps.filter((step) => step.toExponential().startsWith('1e'));
  const ticks = steps.length <= room + 1 || decades.length < 2 ? steps : decades;
  const stride = Math.ceil(ticks.length / (room + 1));
  return { at: scale, ticks: ticks.filter((_, index) => index % stride === 0) };
}

export interface Frame {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Both axes of a chart of points. */
export function axesFor(
  points: { x: number; y: number }[],
  frame: Frame,
  kinds: Record<'x' | 'y', ScaleKind>,
) {
  const along = (name: 'x' | 'y') => points.map((point) => point[name]);
  return {
    x: axisFor(kinds.x, along('x'), [frame.left, frame.right], 60),
    y: axisFor(kinds.y, along('y'), [frame.bottom, frame.top], 44),
  };
}

/** 1, 2, 5, 10, ... from below `least`, so that the shortest bar shows, up to `most`. */
function roundSteps(least: number, most: number): number[] {
  const steps = [];
  for (let power = Math.floor(Math.log10(least)) - 1; power <= Math.log10(most) + 1; power++) {
    steps.push(...[1, 2, 5].map((digit) => Number(`${digit}e${power}`)));
  }
  const first = steps.findLastIndex((step) => step <= least / 1.5);
  return steps.slice(first, steps.findIndex((step) => step >= most) + 1);
}
