/** Stored sweeps: their routes, the links that name them, and what their points say. */
import { request } from '../../api/http';
import type { components } from '../../api/schema';
import { tableOf } from '../../charts/table';
import { count } from '../../format/numbers';
import { listed } from '../../format/words';
import type { Values } from './state';

type Schemas = components['schemas'];
export type Sweep = Schemas['RadioSweep'];
export type Point = Schemas['SweepPoint'];
export type SweepLink = Pick<Values, 'sweep' | 'points' | 'modem' | 'job'>;

const MODEM_DIGITS = 8;

export const fetchSweeps = () => request<Schemas['RadioSweeps']>('GET', 'radio/sweeps');
export const fetchSweepJob = (id: string) =>
  request<Schemas['SweepJob']>('GET', `radio/jobs/${encodeURIComponent(id)}`);

/** Later sweeps add points to a stored curve and another modem replaces them, so both are named. */
export const linkTo = ({ id, points }: Sweep): SweepLink => ({
  sweep: id,
  points: points.map(({ snr_db }) => snr_db),
  modem: points[0]!.modem_digest.slice(0, MODEM_DIGITS),
  job: '',
});

/** The curve as it was when the link was made, or undefined if that is gone. */
export function linkedSweep(sweeps: Sweep[], link: SweepLink): Sweep | undefined {
  const sweep = sweeps.find(({ id }) => id === link.sweep);
  if (!sweep?.points[0]!.modem_digest.startsWith(link.modem)) return undefined;
  if (!link.points.length) return sweep;
  const points = sweep.points.filter(({ snr_db }) => link.points.includes(snr_db));
  if (points.length < link.points.length) return undefined;
  const command = sweep.command.replace(/--snr \S+$/, `--snr ${link.points.join()}`);
  return { ...sweep, points, command };
}

/** GNU Radio's waveform has no error correction. */
export const corrects = ({ conditions }: Sweep) => conditions.phy === '80211a';

export const tableOfSweep = (sweep?: Sweep) =>
  tableOf(sweep?.points ?? [], {
    'SNR, dB': (point) => point.snr_db,
    Frames: (point) => point.frames,
    Missed: (point) => point.missed,
    'Packet errors': (point) => point.per,
    ...(sweep && corrects(sweep) && { 'Bit errors after correction': (point: Point) => point.ber }),
    'Bit errors before correction': (point) => point.raw_ber,
    'Theory before correction': (point) => point.ideal_raw_ber,
  });

/** What a logarithmic axis cannot show. */
export function remarksOn({ points }: Sweep): string[] {
  const where = (holds: (point: Point) => boolean) => {
    const snrs = points.filter(holds).map(({ snr_db }) => String(snr_db));
    if (snrs.length > 1 && snrs.length === points.length) return 'at any of these SNRs';
    return snrs.length ? `at ${listed(snrs)} dB` : '';
  };
  const clean = where(({ per }) => per === 0);
  const unheard = where(({ missed, frames }) => missed === frames);
  return [
    clean && `No errors ${clean}: all of ${count(points[0]!.frames, 'frame')} arrived intact.`,
    unheard && `No frame was found ${unheard}.`,
  ].filter(Boolean);
}
