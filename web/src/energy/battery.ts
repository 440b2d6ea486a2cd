/** How long a battery lasts, by the charge that the cipher, the radio and sleep each draw. */
import { figure } from '../format/numbers';

export const RADIOS = {
  wifi: {
    title: 'Wi-Fi, 54 Mbit/s',
    milliamps: 140,
    kbits: 54_000,
    awakeMs: 2,
    source: 'The 140 mA is an ESP8266EX sending 802.11g, quoted second-hand',
  },
  'low-power': {
    title: 'Low-power, 250 kbit/s',
    milliamps: 10,
    kbits: 250,
    awakeMs: 1,
    source: 'The 10 mA is a round figure for an 802.15.4 radio, not from a datasheet',
  },
};

export interface Device {
  activeMilliamps: number;
  sleepMicroamps: number;
  capacityMah: number;
  radio: { milliamps: number; kbits: number; awakeMs: number };
}

export interface Traffic {
  rate: number;
  /** With the tag. */
  bytesOnAir: number;
  /** The share of the time that the processor spends on the cipher. */
  load: number;
}

/** Mean currents in mA. Null if the radio cannot send that much. */
export function drain(device: Device, { rate, bytesOnAir, load }: Traffic) {
  const { milliamps, kbits, awakeMs } = device.radio;
  const onAir = (rate * (awakeMs + (8 * bytesOnAir) / kbits)) / 1000;
  if (onAir > 1) return null;
  const parts = {
    cipher: device.activeMilliamps * load,
    radio: milliamps * onAir,
    sleep: (device.sleepMicroamps / 1000) * (1 - load),
  };
  const total = parts.cipher + parts.radio + parts.sleep;
  return { ...parts, total, hours: device.capacityMah / total };
}

export function lifetime(hours: number): string {
  if (hours < 48) return `${figure(hours)} hours`;
  return hours < 24 * 730 ? `${figure(hours / 24)} days` : `${figure(hours / 24 / 365)} years`;
}
