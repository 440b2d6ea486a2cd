/** What an implementation draws from the battery of the device that the page describes. */
import type { Part } from '../../api/types';
import { drain, RADIOS } from '../../energy/battery';
import { supplyOf } from '../../energy/supply';
import type { Fit } from './choose';
import type { Values } from './state';

export function drainOf(fit: Fit, part: Part, values: Values) {
  const preset = RADIOS[values.radio];
  const device = {
    activeMilliamps: supplyOf(part, values.mhz, values).milliamps,
    sleepMicroamps: values.sleep,
    capacityMah: values.mah,
    radio: {
      milliamps: values.radioMa ?? preset.milliamps,
      kbits: values.kbits ?? preset.kbits,
      awakeMs: values.awake ?? preset.awakeMs,
    },
  };
  const bytesOnAir = values.bytes + fit.scheme.output_bytes;
  return drain(device, { rate: values.rate, bytesOnAir, load: fit.load });
}
