/** One frame's way through the modem and the seeded channel. */
import { fromHex } from '../ciphers/bytes';
import { applyChannel, decode, encode } from '../radio/modem';
import { dotsOf, type Dots } from '../radio/picture';
import type { Channel, Waveform } from '../radio/types';

export interface Crossing {
  hex: string;
  waveform: Waveform;
  channel: Channel;
  seed: number;
  number: number;
}

export interface Arrival {
  hex: string;
  /** Null on a link with no CRC. */
  crcOk: boolean | null;
  dots: Dots;
  snrDb: number;
  evmDb: number;
}

/** Null if the receiver finds no frame. */
export function cross({ hex, waveform, channel, seed, number }: Crossing): Arrival | null {
  const sent = encode(fromHex(hex), waveform, number);
  const found = decode(applyChannel(sent.samples, channel, seed).samples, waveform, true);
  const frame = found.find(({ crc_ok }) => crc_ok !== false) ?? found[0];
  if (!frame?.trace) return null;
  const dots = dotsOf(frame.trace, sent.labels);
  return { hex: frame.hex, crcOk: frame.crc_ok, dots, snrDb: frame.snr_db, evmDb: frame.evm_db };
}
