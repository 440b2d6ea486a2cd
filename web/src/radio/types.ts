/** What the modem takes and gives. The Rust types of the same names explain each field. */

/** I, Q, I, Q... */
export type Samples = Float32Array;
const WIDE_TYPES = ['cf32', 'cf64', 'ci32', 'ci16', 'cu32', 'cu16'] as const;
export const SAMPLE_TYPES = [
  ...WIDE_TYPES,
  'ci8',
  'cu8',
  ...WIDE_TYPES.map((type) => `${type}_be` as const),
] as const;
export type SampleType = (typeof SAMPLE_TYPES)[number];
export type Phy = 'gnuradio' | '80211a';
export type Modulation = 'bpsk' | 'qpsk' | '16qam' | '64qam';

export interface Waveform {
  phy: Phy;
  /** A modulation, or Mbit/s for 802.11a. */
  rate?: string;
  crc?: boolean;
  scramble?: boolean;
  pilots?: 'fixed' | 'polarity';
  amplitude?: 'paper' | 'stock';
}

export interface Channel {
  snr_db?: number;
  frequency_offset?: number;
  frequency_spread?: number;
  clock_ppm?: number;
  echoes?: { delay: number; gain: number; phase: number }[];
  phase_noise?: number;
  clip_db?: number;
  iq_gain_db?: number;
  iq_phase_degrees?: number;
  dc_db?: number;
  dc_drift?: number;
}

export interface Frame {
  /** The payload without its CRC; for 802.11a the PSDU with its FCS. */
  hex: string;
  crc_ok: boolean | null;
  start: number;
  samples: number;
  rate: string;
  modulation: Modulation;
  number: number;
  snr_db: number;
  evm_db: number;
  frequency_offset: number;
  trace?: Trace;
}

export type Stage = 'raw' | 'corrected' | 'equalised' | 'tracked';

export interface Trace extends Record<Stage, number[]> {
  labels: number[];
  ideal: number[];
  response: [carrier: number, db: number][];
}

export interface Counts {
  frames: number;
  found: number;
  intact: number;
  bits: number;
  bit_errors: number;
  raw_bits: number;
  raw_bit_errors: number;
}

export interface Views {
  metric: number[];
  threshold: number;
  spectrum_db: number[];
}

export interface Layout {
  channels: number;
  first_sample: number;
  chunks: { start: number; header_bytes: number; after_break: boolean }[];
}

export interface Source {
  sample_type: SampleType;
  layout?: Layout;
  channel?: number;
  tuning?: { sample_rate?: number; signal_rate?: number; offset_hz?: number; swap_iq?: boolean };
}

export interface Excerpt {
  bytes: [from: number, to: number];
  layout: Layout;
  start: number;
  samples: number;
}

export interface Remarks {
  warnings: string[];
  seen: string[];
}

export interface Metadata {
  sample_type: SampleType;
  sample_rate: number | null;
  layout: Layout;
  trailing_bytes: number;
  dataset: string | null;
  settings: Partial<Waveform>;
}
