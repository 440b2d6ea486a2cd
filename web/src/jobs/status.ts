import type { JobSummary } from '../api/types';
import type { Tone } from '../ui/tone';

export const isOpen = ({ status }: JobSummary) => status === 'queued' || status === 'running';

export function toneOf(status: string): Tone {
  return ({ done: 'good', failed: 'bad', running: 'warn' } as const)[status] ?? 'neutral';
}

export function titleOf({ kind, title }: JobSummary): string {
  return kind === 'leakage' ? `Timing leaks of ${title}` : title;
}
