/** What became of one uploaded implementation on one core. */
import type { Found, Gap, Point, Result, UploadInFull } from '../../api/types';
import { distinct } from '../../figures/catalogue';
import { seriesKey } from '../../figures/series';

const USUAL_LENGTH = 128;

export const isOf = (found: Found) => (it: Pick<Point, 'scheme' | 'implementation'>) =>
  it.scheme === found.scheme && it.implementation === found.implementation;

export interface Verdict {
  /** The figure to show: the first taken at the usual length, or else the longest. */
  result?: Result;
  /** The same measurement, by the same tools, of the version before. */
  before?: Result;
  /** The worst reason for a missing figure. */
  reason?: Gap['reason'];
  explanations: string[];
}

const identity = (it: Result) =>
  [seriesKey(it), it.message_bytes, it.compiler_version, it.model_version].join();

export function verdictOn(upload: UploadInFull, found: Found, target: string): Verdict {
  const here = (point: Point) => isOf(found)(point) && point.target === target;
  const results = upload.results.filter(here);
  const gaps = upload.gaps.filter(here);
  const result =
    results.find((it) => it.message_bytes === USUAL_LENGTH) ??
    results.toSorted((a, b) => b.message_bytes - a.message_bytes)[0];
  return {
    result,
    before: result && upload.previous_results.findLast((it) => identity(it) === identity(result)),
    reason: (gaps.find((gap) => gap.reason === 'failed') ?? gaps[0])?.reason,
    explanations: distinct(gaps.map((gap) => gap.message)),
  };
}
