/** What the modem takes and gives. The Rust types of the same names explain each field. */

/** I, Q, I, Q... */
export type Samples = Float32Array;
export type SampleType = 'cf32' | 'ci16' | 'ci8';
export type Phy = 'gnuradio' | '80211a';
export type Modulation = 'bpsk' | 'qpsk' | '16qam' | '64qam';

export interface Profile {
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

export interface Metadata {
  sample_type: SampleType;
  sample_rate: number | null;
  header_bytes: number;
  trailing_bytes: number;
  dataset: string | null;
  settings: Partial<Profile>;
}
