/** One message's way from a cipher, through the modem and the channel, and back. */
import { counting, differingBits, fromHex, NO_BYTES } from '../ciphers/bytes';
import type { Cipher } from '../ciphers/cipher';
import { airSamples, applyChannel, decode, encode } from './modem';
import { pictureOf, type Picture } from './picture';
import type { Channel, Waveform, Trace } from './types';

export interface Packet {
  picture: Picture;
  bytes: number;
  /** Absent if the frame was lost. */
  arrival?: {
    bitErrors: number;
    crcOk: boolean;
    /** Null if the tag was refused. */
    message: string | null;
    snrDb: number;
    frequencyOffset: number;
    /** Against the points that were sent, so unlike a receiver's own it counts wrong decisions. */
    errorPower: number;
  };
}

/** Both ends hold a fixed key, and count packets for the nonce. With no cipher it goes in clear. */
export function sendPacket(
  message: string,
  cipher: Cipher | null,
  waveform: Waveform,
  channel: Channel,
  number: number,
): Packet {
  const sizes = cipher?.scheme.sizes;
  const nonce = Uint8Array.from({ length: sizes?.nonce ?? 0 }, (_, i) => number / 256 ** i);
  const inputs = { key: counting(0, sizes?.key ?? 0), nonce, ad: NO_BYTES };
  const plain = new TextEncoder().encode(message);
  const sealed = cipher?.compute({ ...inputs, message: plain }) ?? plain;

  const sent = encode(sealed, waveform, number);
  const { samples, start } = applyChannel(sent.samples, channel, number);
  const place = { start, samples: airSamples(sealed.length, waveform) };
  const frame = decode(samples, waveform, true).find(
    (found) => found.samples === place.samples && found.hex.length >= 2 * sealed.length,
  );
  const picture = pictureOf(samples, waveform, place, frame, sent.labels);
  if (!frame) return { picture, bytes: sealed.length };

  const received = fromHex(frame.hex).subarray(0, sealed.length);
  const opened = cipher ? cipher.decrypt(inputs, received) : received;
  const arrival = {
    bitErrors: differingBits(sealed, received).length,
    crcOk: frame.crc_ok === true,
    message: opened && new TextDecoder().decode(opened),
    snrDb: frame.snr_db,
    frequencyOffset: frame.frequency_offset,
    errorPower: errorPower(frame.trace!, sent.labels),
  };
  return { picture, bytes: sealed.length, arrival };
}

function errorPower({ tracked, ideal, labels }: Trace, sent: number[]): number {
  const miss = (part: number, i: number) => part - (ideal[2 * sent[i >> 1]! + (i % 2)] ?? 0);
  return tracked.reduce((total, part, i) => total + miss(part, i) ** 2, 0) / labels.length;
}
