import type { ReproducedRow } from '../../api/types';
import { figure } from '../../format/numbers';

/** Each paper, and the pages that redraw its plots. */
export const PAPERS = {
  'yi-gong-mandal': {
    label: 'Yi, Gong and Mandal: handshakes',
    plots: [
      { path: 'handshake', label: 'Watch its handshakes' },
      { path: 'radio', label: 'See its radio at work' },
    ],
  },
  'duval-leurent': {
    label: 'Duval and Leurent: MACs',
    plots: [{ path: 'macs', label: 'See its bounds and crossovers plotted' }],
  },
  'mathur-subbalakshmi': {
    label: 'Mathur and Subbalakshmi: energy',
    plots: [{ path: 'energy', label: 'See its two plots redrawn' }],
  },
  'aziz-ikram': {
    label: 'Aziz and Ikram: the FPGA core',
    plots: [{ path: 'hardware', label: 'See area against throughput' }],
  },
};

export type PaperId = keyof typeof PAPERS;

export function shown(value: ReproducedRow['ours']): string {
  if (typeof value !== 'number') return value ?? '–';
  return value !== 0 && Math.abs(value) < 0.001 ? value.toExponential(1) : figure(value);
}
