/** Stored handshakes: their routes, their names, and the parts of their time. */
import { request } from '../../api/http';
import { live } from '../../api/live.svelte';
import { IS_STATIC } from '../../api/mode';
import type { components } from '../../api/schema';
import type { Accepted } from '../../api/types';
import type { Accuracy } from '../../charts/accuracy';
import { distinct, type Catalogue } from '../../figures/catalogue';
import { duration, figure, megahertz } from '../../format/numbers';
import type { Crossing } from '../../handshake/crossing';
import { ackRate } from '../../radio/links';

type Schemas = components['schemas'];
export type Handshakes = Schemas['Handshakes'];
export type Handshake = Handshakes['handshakes'][number];
export type Published = Handshakes['published'][number];
export type Protocol = Handshakes['protocols'][number];
export type Span = Handshake['timeline'][number];
export type HandshakeRequest = Schemas['HandshakeRequest'];

const CONSTRUCTIONS = ['paper', 'generic'];
const USUAL_LEVEL = '-O2';
const KEY_NAMES: Record<string, string> = { ssid: 'SSID', passphrase: 'passphrase', psk: 'key' };

/** A list is cut short, so each target that matters is asked for by name. Null stands for any. */
export async function fetchHandshakes(targets: (string | null)[]): Promise<Handshakes> {
  const paths = targets.map((it) => (it && !IS_STATIC ? `handshakes?target=${it}` : 'handshakes'));
  const lists = await Promise.all(distinct(paths).map((path) => request<Handshakes>('GET', path)));
  const byId = new Map(lists.flatMap((it) => it.handshakes).map((run) => [run.id, run]));
  return { ...lists[0]!, handshakes: [...byId.values()] };
}

/** Also one that is too old for the list. */
export async function fetchHandshake(name: string): Promise<Handshake | undefined> {
  if (!/^[0-9a-f]{1,16}$/.test(name)) return undefined;
  return (await request<Handshakes>('GET', `handshakes?only=${name}`)).handshakes[0];
}

export async function submit(job: HandshakeRequest): Promise<Accepted> {
  const accepted = await request<Accepted>('POST', 'handshakes/jobs', job);
  live.refresh();
  return accepted;
}

export const captureOf = ({ id }: Handshake) =>
  `${IS_STATIC ? 'data' : 'api'}/handshakes/${id}/capture.pcap`;
export const recordingOf = ({ id }: Handshake) => `api/handshakes/${id}/recording.sigmf`;

export const ms = (milliseconds: number) => duration(milliseconds / 1000);

export function nameOf(catalogue: Catalogue, { title, scheme, profile }: Handshake): string {
  return [shortTitle(title), catalogue.title(scheme), constructionOf(profile)]
    .filter(Boolean)
    .join(' · ');
}

/** The credit in a title's brackets would crowd every bar and list. */
export const shortTitle = (title: string) => title.replace(/ \(.*\)$/, '');

/** A standard’s `profile` is its cipher suite, which the scheme's name already says. */
function constructionOf(profile: string): string {
  if (profile.endsWith('message-4')) return 'with message 4';
  return CONSTRUCTIONS.includes(profile) ? `${profile} construction` : '';
}

export function coresOf(catalogue: Catalogue, { ends, scheme, upload_id }: Handshake): string {
  const code = (implementation: string) => {
    const found = catalogue
      .upload(upload_id)
      ?.implementations.find((it) => it.scheme === scheme && it.implementation === implementation);
    const isUnconfirmed = found && !found.is_known_scheme && !found.vector_file;
    return `${catalogue.label({ implementation, upload_id })}${isUnconfirmed ? ' (no known answers)' : ''}`;
  };
  const describe = ({ target, implementation, clock_mhz, accuracy, flags }: (typeof ends)[0]) =>
    [
      catalogue.targetTitle(target),
      code(implementation),
      ...flags.split(' ').filter((flag) => flag.startsWith('-O') && flag !== USUAL_LEVEL),
    ].join(' ') + (accuracy === 'timed' ? '' : `, ${megahertz(clock_mhz)}`);
  return distinct(ends.map(describe)).join(' with ');
}

/** For a heading over runs of different code. */
export const targetsOf = (catalogue: Catalogue, { ends }: Handshake) =>
  distinct(
    ends.map((end) => `${catalogue.targetTitle(end.target)}, ${megahertz(end.clock_mhz)}`),
  ).join(' with ');

export const clientOf = ({ ends }: Handshake) => ends.find(({ role }) => role === 'client')!;

/** Where the ends of these runs computed. */
export const placesOfEnds = (runs: Handshake[]) =>
  runs.flatMap(({ ends }) => ends.map(({ target, clock_mhz }) => ({ target, mhz: clock_mhz })));

export function linkOf({ link }: Handshake): string {
  if (link.basis === 'timed') return `${link.title}, real radios`;
  return `${link.title}, ${link.snr_db === null ? 'no noise' : `${link.snr_db} dB`}`;
}

/** What else tells two runs of one build on one link apart: seeds, further SNRs and keys. */
export function variantOf({ seed, spreads = [], keys, wrong_key }: Handshake): string {
  const runs = spreads[0]?.runs ?? 1;
  const further = spreads.slice(1).map(({ snr_db }) => snr_db);
  return [
    runs > 1 ? `seeds ${seed} to ${seed + runs - 1}` : `seed ${seed}`,
    further.length && `also at ${further.join(', ')} dB`,
    ...Object.entries(keys).map(([name, value]) => `${KEY_NAMES[name]} “${value}”`),
    wrong_key && 'keys differ',
  ]
    .filter(Boolean)
    .join(', ');
}

export function conditionsOf(catalogue: Catalogue, run: Handshake): string {
  return `${nameOf(catalogue, run)}. ${coresOf(catalogue, run)}. ${linkOf(run)}, ${variantOf(run)}.`;
}

/** For exports: the run on show need not be one of the chosen device. */
export const endsOf = (catalogue: Catalogue, run: Handshake) => ({
  'Ran on': coresOf(catalogue, run),
});

/** The times of several seeds at the timeline's SNR, where there were several. */
export function spreadOf({ spreads }: Handshake) {
  const spread = spreads?.[0];
  if (!spread || spread.runs < 2) return undefined;
  const { runs, failures, median_ms: median, p95_ms, fastest_ms, slowest_ms } = spread;
  const established = `${figure(runs - failures)} of ${figure(runs)} established`;
  if (median === null) return { established, times: 'no time' };
  // Release 0.1 stored the median and the 95th percentile only.
  const [from, to] = [fastest_ms ?? median, slowest_ms ?? p95_ms!];
  const times =
    fastest_ms == null
      ? `95% within ${ms(to)}`
      : ms(from) === ms(to)
        ? `each ${ms(to)}`
        : `${ms(from)} to ${ms(to)}`;
  return { established, times, median, range: [from, to] as [number, number] };
}

/** A figure that rests on both ends is only as sure as the less sure one. */
export function accuracyOf({ ends }: Handshake): Accuracy {
  const order = ['timed', 'modelled', 'exact'] as const;
  return order.find((accuracy) => ends.some((end) => end.accuracy === accuracy))!;
}

export const COLOURS = {
  client: 'var(--series-1)',
  server: 'var(--series-4)',
  publicKey: 'var(--series-5)',
  symmetric: 'var(--series-2)',
  estimate: 'var(--series-3)',
  estimatedAir: 'var(--series-8)',
  air: 'var(--series-0)',
  idle: 'var(--line-strong)',
  timeouts: 'var(--series-7)',
};

export interface Part {
  name: string;
  colour: string;
  accuracy: Accuracy;
  ms: number;
}

/** They add up to the total: each end's computing, the air, the link's gaps and the time-outs. */
export function partsOf({ ends, shares, link }: Handshake): Part[] {
  const computing = ends.map(({ role, accuracy }) => ({
    name: `${role} computes`,
    colour: COLOURS[role],
    accuracy,
    ms: shares[`${role}_ms`],
  }));
  return [
    ...computing,
    { name: 'on the air', colour: COLOURS.air, accuracy: link.basis, ms: shares.air_ms },
    { name: 'the link’s gaps', colour: COLOURS.idle, accuracy: 'modelled', ms: shares.gaps_ms },
    { name: 'time-outs', colour: COLOURS.timeouts, accuracy: 'modelled', ms: shares.timeouts_ms },
  ];
}

/** What repeats a frame's passage, unless it went through real radios. */
export function crossingOf({ link }: Handshake, span: Span): Crossing | undefined {
  if (span.hex == null || span.channel_seed == null) return undefined;
  const rate = span.kind === 'ack' ? ackRate(link.rate) : link.rate;
  return {
    hex: span.hex,
    waveform: { phy: link.phy === '80211a' ? '80211a' : 'gnuradio', rate, crc: link.crc },
    channel: { snr_db: link.snr_db ?? undefined },
    seed: span.channel_seed,
    number: span.number ?? 0,
  };
}

/** In groups of one link, each from the fastest to the slowest. */
export function byLink(runs: Handshake[]): { heading: string; runs: Handshake[] }[] {
  const ranked = runs.toSorted((a, b) => a.total_ms - b.total_ms);
  return distinct(ranked.map(linkOf)).map((heading) => ({
    heading,
    runs: ranked.filter((run) => linkOf(run) === heading),
  }));
}
