/** What a link makes of a handshake's messages. */
import { sum } from 'd3-array';
import type { Handshake } from './stored';

const CHECKSUM_BYTES = 4;

export const messageBytes = ({ messages }: Handshake) => sum(messages, ({ bytes }) => bytes);

/**
 * The messages' own bits, over the time in which neither end computes. Unlike the link's nominal
 * rate, it can be set against the break-even rate.
 */
export const carriedKbps = (run: Handshake) =>
  (8 * messageBytes(run)) / (run.total_ms - run.shares.computing_ms);

/** The modem adds them, so `air_bytes` leaves them out. */
export const checksumBytes = ({ link, timeline }: Handshake) =>
  link.crc
    ? CHECKSUM_BYTES * timeline.filter((it) => it.phase === 'handshake' && it.hex).length
    : 0;
