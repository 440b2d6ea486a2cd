/** Bit errors against SNR for each modulation, gathered a round at a time. */
import { MODULATIONS, rateWith } from './links';
import { countErrors, theory } from './modem';
import type { Channel, Modulation, Phy } from './types';

const HIGHEST_SNR_DB = 28;
const FRAME_BYTES = 200;
const FRAMES_A_ROUND = 15;
const ENOUGH = { errors: 300, frames: 600 };

export interface Curve {
  modulation: Modulation;
  ideal: [snrDb: number, ber: number][];
  points: { snrDb: number; frames: number; found: number; bits: number; errors: number }[];
}

const upToHighest = (step: number) =>
  Array.from({ length: HIGHEST_SNR_DB / step + 1 }, (_, i) => i * step);

function emptyCurves(phy: Phy): Curve[] {
  return (Object.keys(MODULATIONS) as Modulation[]).map((modulation) => {
    const snrs = upToHighest(0.5);
    const rates = theory({ phy, rate: rateWith(phy, modulation) }, snrs);
    return {
      modulation,
      ideal: snrs.map((snrDb, i) => [snrDb, rates[i]!]),
      points: upToHighest(2).map((snrDb) => ({ snrDb, frames: 0, found: 0, bits: 0, errors: 0 })),
    };
  });
}

/** Sends more frames at each point that lacks them. `done` if none did. */
export function extendCurves(phy: Phy, channel: Channel, curves = emptyCurves(phy)) {
  let done = true;
  for (const { modulation, points } of curves) {
    const waveform = { phy, rate: rateWith(phy, modulation) };
    for (const point of points) {
      if (point.errors >= ENOUGH.errors || point.frames >= ENOUGH.frames) continue;
      const noisy = { ...channel, snr_db: point.snrDb };
      const seed = 1000 * point.frames + point.snrDb;
      const counts = countErrors(waveform, noisy, FRAME_BYTES, FRAMES_A_ROUND, seed);
      point.frames += counts.frames;
      point.found += counts.found;
      point.bits += counts.raw_bits;
      point.errors += counts.raw_bit_errors;
      done = false;
      // Higher SNRs wait until this one has shown an error.
      if (point.found && !point.errors) break;
    }
  }
  return { curves, done };
}
