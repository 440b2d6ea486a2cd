/** What pages hand to the charts. */
import type { Accuracy } from './accuracy';

export interface Mark {
  label: string;
  colour: string;
  accuracy: Accuracy;
  /** The whole story of the mark, for its tooltip and for screen readers. */
  description: string;
  href?: string;
}

export interface Bar extends Mark {
  detail: string;
  value: number;
  text: string;
}

export interface BarGroup {
  heading?: string;
  bars: Bar[];
}

export interface Point extends Mark {
  x: number;
  y: number;
}

export interface Series extends Pick<Mark, 'label' | 'colour' | 'accuracy'> {
  points: Point[];
}

export interface HeatCell {
  text: string;
  detail: string;
  description: string;
  /** Above 1 is worse than the baseline. Absent where there is nothing to compare. */
  ratio?: number;
  /** Absent where there is no figure. */
  accuracy?: Accuracy;
  href?: string;
}

export interface HeatRow {
  label: string;
  colour: string;
  cells: HeatCell[];
}
