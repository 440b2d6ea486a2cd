/** What a recording may hold instead, going by the frames that were found in it. */
import type { Frame, Phy } from './types';

type Found = Pick<Frame, 'rate' | 'crc_ok'>;

/** An 802.11n frame begins with an 802.11a header that says 6 Mbit/s. Twin of `cli/modem.py`. */
export function mayBe80211n(frames: Found[]): boolean {
  const slowest = frames.filter(({ rate }) => rate === '6');
  return 4 * slowest.filter(({ crc_ok }) => crc_ok === false).length > slowest.length;
}

export const otherPhy = (phy: Phy): Phy => (phy === 'gnuradio' ? '80211a' : 'gnuradio');
