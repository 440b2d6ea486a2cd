/** The device as Choose sees it: with the room that it leaves, and its current asleep. */
import type { Part } from '../../api/types';
import { device } from '../../device/device.svelte';
import type { Supply } from '../../device/supply';
import type { Catalogue } from '../../figures/catalogue';
import type { Place } from '../../figures/place';
import type { Room } from './choose';
import type { Values } from './state';

export const ROUND_SLEEP_MICROAMPS = 5;

export interface Device {
  place: Place;
  bytes: number;
  room: Room;
  /** Whose current it draws: its own, unless it is a bare core. Some cores are in no chip. */
  part?: Part;
  supply?: Supply;
  /** All that there is: the part's, or else what is simulated. */
  memory: { flash: number; ram: number };
  /** Null where it is not known. */
  sleepMicroamps: number | null;
}

export type SuppliedDevice = Device & { supply: Supply };

export const isSupplied = (device: Device): device is SuppliedDevice => Boolean(device.supply);

export function deviceOf(catalogue: Catalogue, { room, flash, ram }: Values): Device {
  const { place, bytes, part, supply } = device;
  const target = catalogue.target(place.target)!;
  const memory = { flash: (part ?? target).flash_bytes, ram: (part ?? target).ram_bytes };
  const sizes =
    room === 'budget' ? { flash, ram } : { ...memory, vectorBytes: part?.vector_bytes ?? 0 };
  return {
    ...{ place, bytes, part, supply, memory },
    room: { target: place.target, ...sizes },
    sleepMicroamps: target.sleep_microamps,
  };
}
