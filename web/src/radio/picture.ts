/** Reduces a frame and its samples to what the page draws, so that the page has little to do. */
import { fieldsOf, type Field } from './links';
import { views } from './modem';
import type { Frame, Waveform, Samples, Stage, Trace } from './types';

/** Samples shown before and after a frame. */
const MARGIN = { before: 160, after: 64 };
const MOST_COLUMNS = 700;

/** Each array is I, Q, I, Q..., in the constellation's own units. */
export interface Dots {
  count: number;
  ideal: Float32Array;
  stages: Record<Stage, { right: Float32Array; wrong: Float32Array }>;
}

export interface Picture {
  /** `at` counts samples from the frame's start. `low` and `high` bound I, against its peak. */
  columns: { at: number; low: number; high: number; metric: number }[];
  threshold: number;
  fields: Field[];
  spectrum: [carrier: number, db: number][];
  /** These two are absent if the receiver found no frame. */
  response?: Trace['response'];
  dots?: Dots;
}

/** `sent` holds the labels that were transmitted, where they are known. */
export function pictureOf(
  samples: Samples,
  waveform: Waveform,
  place: { start: number; samples: number },
  found?: Frame,
  sent?: number[],
): Picture {
  const first = Math.max(0, place.start - MARGIN.before);
  const end = Math.min(samples.length / 2, place.start + place.samples + MARGIN.after);
  const shown = samples.subarray(2 * first, 2 * end);
  const { metric, threshold } = views(shown, waveform);
  const frame = samples.subarray(2 * Math.max(0, place.start), 2 * (place.start + place.samples));

  const inPhase = shown.filter((_, i) => i % 2 === 0).map((i) => (Number.isFinite(i) ? i : 0));
  const peak = inPhase.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const step = Math.ceil(inPhase.length / MOST_COLUMNS);
  const columns = Array.from({ length: Math.floor(inPhase.length / step) }, (_, column) => {
    const [from, to] = [column * step, (column + 1) * step];
    // One sample more, so that each column joins the next.
    const values = inPhase.subarray(from, to + 1);
    return {
      at: first + from - place.start,
      low: Math.min(...values) / peak,
      high: Math.max(...values) / peak,
      metric: Math.max(...metric.slice(from, to)),
    };
  });
  return {
    columns,
    threshold,
    fields: fieldsOf(waveform.phy, place.samples),
    spectrum: views(frame, waveform).spectrum_db.map((db, bin) => [bin - 32, db]),
    response: found?.trace?.response,
    dots: found?.trace && dotsOf(found.trace, sent),
  };
}

export function dotsOf(trace: Trace, sent?: number[]): Dots {
  const isWrong = (part: number) =>
    sent !== undefined && sent[part >> 1] !== trace.labels[part >> 1];
  const split = (stage: Stage) => {
    const parts = Float32Array.from(trace[stage]);
    return {
      right: parts.filter((_, part) => !isWrong(part)),
      wrong: parts.filter((_, part) => isWrong(part)),
    };
  };
  return {
    count: trace.labels.length,
    ideal: Float32Array.from(trace.ideal),
    stages: {
      raw: split('raw'),
      corrected: split('corrected'),
      equalised: split('equalised'),
      tracked: split('tracked'),
    },
  };
}
