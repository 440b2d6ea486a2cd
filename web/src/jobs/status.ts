import type { JobSummary } from '../api/types';
import type { Tone } from '../ui/tone';

export const isOpen = ({ status }: JobSummary) => status === 'queued' || status === 'running';

export function toneOf(status: string): Tone {
  return ({ done: 'good', failed: 'bad', running: 'warn' } as const)[status] ?? 'neutral';
}

export function titleOf({ kind, title }: JobSummary): string {
  return kind === 'leakage' ? `Leak search of ${title}` : title;
}

const TELLING_FIRST = ['running', 'queued', 'failed', 'cancelled', 'done'];

/** Of several jobs, the one whose state stands for them all. */
export const leading = (jobs: JobSummary[]) =>
  jobs.toSorted((a, b) => TELLING_FIRST.indexOf(a.status) - TELLING_FIRST.indexOf(b.status))[0];
